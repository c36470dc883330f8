{ The strong CHECK for Pascal: a thin client of the judge's protocol.
  It rules on nothing but the order of the calls. }
unit check;

{$mode objfpc}{$H+}

interface

type
  THeaps = array[1..100] of longint;

{ A program's `integer` is smallint or longint, according to its mode. }
function InitGame(var N, K: smallint; var H: THeaps; var First: smallint): smallint; overload;
function InitGame(var N, K: longint; var H: THeaps; var First: longint): smallint; overload;
function JudgeTurn(var T: THeaps): smallint;
function PartTurn(var T: THeaps): smallint;

implementation

uses
  BaseUnix;

const
  EndOfInput = -1;
  DuplicateDescriptor = 0; { F_DUPFD, which BaseUnix does not name everywhere }
  FirstPrivateDescriptor = 10;

var
  Stage: (NotStarted, ParticipantToMove, JuryToMove, Over) = NotStarted;
  FromJudge, ToJudge: cint;
  HeapCount: longint;
  Heaps: THeaps;
  Buffer: array[0..4095] of byte;
  Filled: TSsize = 0;
  Used: TSsize = 0;

{ Moves the protocol to private descriptors, so that the solution may print
  and read what it likes. }
procedure TakeStreams;
var
  NullDevice: cint;
begin
  FromJudge := FpFcntl(0, DuplicateDescriptor, FirstPrivateDescriptor);
  ToJudge := FpFcntl(1, DuplicateDescriptor, FirstPrivateDescriptor);
  FpSignal(SIGPIPE, SignalHandler(SIG_IGN));
  NullDevice := FpOpen(PChar('/dev/null'), O_RDWR, 0);
  FpDup2(NullDevice, 0);
  FpDup2(NullDevice, 1);
  if NullDevice > 2 then
    FpClose(NullDevice);
end;

function NextByte: longint;
begin
  if Used >= Filled then
  begin
    Used := 0;
    repeat
      Filled := FpRead(FromJudge, PChar(@Buffer), SizeOf(Buffer));
    until (Filled >= 0) or (FpGetErrno <> ESysEINTR);
    if Filled <= 0 then
      Exit(EndOfInput);
  end;
  Result := Buffer[Used];
  Inc(Used);
end;

function IsDigit(Code: longint): boolean;
begin
  Result := (Code >= Ord('0')) and (Code <= Ord('9'));
end;

function Receive(out Numbers: THeaps; Count: longint): boolean;
var
  I, Code: longint;
begin
  for I := 1 to Count do
  begin
    repeat
      Code := NextByte;
    until (Code = EndOfInput) or (Code > Ord(' '));
    if not IsDigit(Code) then
      Exit(False);
    Numbers[I] := 0;
    while IsDigit(Code) do
    begin
      Numbers[I] := Numbers[I] * 10 + (Code - Ord('0'));
      Code := NextByte;
    end;
  end;
  Result := True;
end;

function SendLine(Line: string): boolean;
var
  Written: TSsize;
begin
  Line := Line + #10;
  while Line <> '' do
  begin
    Written := FpWrite(ToJudge, PChar(Line), Length(Line));
    if Written > 0 then
      Delete(Line, 1, Written)
    else if (Written = 0) or (FpGetErrno <> ESysEINTR) then
      Exit(False);
  end;
  Result := True;
end;

function Stop: smallint;
begin
  Stage := Over;
  Result := 0;
end;

function ReportMisuse(const Description: string): smallint;
begin
  if Stage <> Over then
    SendLine('! ' + Description);
  Result := Stop;
end;

procedure ApplyMove(const Amounts: THeaps);
var
  I: longint;
  StonesLeft: boolean = False;
begin
  if Stage = JuryToMove then
    Stage := ParticipantToMove
  else
    Stage := JuryToMove;
  for I := 1 to HeapCount do
  begin
    { The judge ends the game at such a move; subtracting could overflow. }
    if (Amounts[I] < 0) or (Amounts[I] > Heaps[I]) then
    begin
      Stage := Over;
      Exit;
    end;
    Dec(Heaps[I], Amounts[I]);
    StonesLeft := StonesLeft or (Heaps[I] > 0);
  end;
  if not StonesLeft then
    Stage := Over;
end;

function InitGame(var N, K: longint; var H: THeaps; var First: longint): smallint;
var
  Header: THeaps;
begin
  if Stage <> NotStarted then
    Exit(ReportMisuse('InitGame was called twice'));
  if not Receive(Header, 3) or (Header[1] > High(THeaps)) then
    Exit(Stop);
  HeapCount := Header[1];
  if not Receive(Heaps, HeapCount) then
    Exit(Stop);
  N := HeapCount;
  K := Header[2];
  First := Header[3];
  Move(Heaps, H, HeapCount * SizeOf(longint));
  if First = 1 then
    Stage := ParticipantToMove
  else
    Stage := JuryToMove;
  Result := 1;
end;

function InitGame(var N, K: smallint; var H: THeaps; var First: smallint): smallint;
var
  WideN: longint = 0;
  WideK: longint = 0;
  WideFirst: longint = 0;
begin
  Result := InitGame(WideN, WideK, H, WideFirst);
  if Result = 0 then
    Exit;
  N := WideN;
  K := WideK;
  First := WideFirst;
end;

function JudgeTurn(var T: THeaps): smallint;
begin
  if Stage = NotStarted then
    Exit(ReportMisuse('JudgeTurn was called before InitGame'));
  if Stage <> JuryToMove then
    Exit(ReportMisuse('JudgeTurn was called on the participant''s turn'));
  if not Receive(T, HeapCount) then
    Exit(Stop);
  ApplyMove(T);
  Result := 1;
end;

function PartTurn(var T: THeaps): smallint;
var
  I: longint;
  Amount: string;
  Line: string = '';
begin
  if Stage = NotStarted then
    Exit(ReportMisuse('PartTurn was called before InitGame'));
  if Stage <> ParticipantToMove then
    Exit(ReportMisuse('PartTurn was called on the jury''s turn'));
  for I := 1 to HeapCount do
  begin
    Str(T[I], Amount);
    if I > 1 then
      Line := Line + ' ';
    Line := Line + Amount;
  end;
  if not SendLine(Line) then
    Exit(Stop);
  ApplyMove(T);
  Result := 1;
end;

initialization
  TakeStreams;
end.
