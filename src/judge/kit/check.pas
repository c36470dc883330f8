{ The practice CHECK for Pascal. It reads the game from the keyboard, checks
  the moves and the order of the calls, and plays badly. }
unit check;

{$mode objfpc}{$H+}

interface

type
  THeaps = array[1..100] of longint;

{ Each function returns 1, or 0 after an error, when the program may stop. }

{ Gives the number of heaps, the most heaps that one move may touch, the heaps,
  and who starts: 1 for you, 0 for the jury. There are two because a program's
  `integer` is smallint or longint, according to its mode. }
function InitGame(var N, K: smallint; var H: THeaps; var First: smallint): smallint; overload;
function InitGame(var N, K: longint; var H: THeaps; var First: longint): smallint; overload;

{ Gives the amount that the jury takes from each heap. }
function JudgeTurn(var T: THeaps): smallint;

{ Reports the amount that you take from each heap. }
function PartTurn(var T: THeaps): smallint;

implementation

const
  LargestHeapAllowed = 999999999;

type
  TStage = (NotStarted, ParticipantToMove, JuryToMove, Over);

var
  Stage: TStage = NotStarted;
  HeapCount, MostTouched: longint;
  Heaps: THeaps;

function Refuse(const Reason: string): smallint;
begin
  WriteLn('Error: ', Reason, '.');
  Stage := Over;
  Result := 0;
end;

{ Asks until the answer is within the limits. False if the input ends. }
function Ask(const Name: string; Least, Most: longint; out Answer: longint): boolean;
var
  Number: int64;
begin
  repeat
    Flush(Output);
    if SeekEof then
      Exit(False);
    {$I-} Read(Number); {$I+}
    if (IOResult = 0) and (Least <= Number) and (Number <= Most) then
      Break;
    ReadLn;
    Write(Name, ' must be from ', Least, ' to ', Most, '. Type again from there: ');
  until False;
  Answer := Number;
  Result := True;
end;

procedure Show(const Caption: string; const Numbers: THeaps);
var
  I: longint;
begin
  Write(Caption, ':');
  for I := 1 to HeapCount do
    Write(' ', Numbers[I]);
  WriteLn;
end;

function LargestHeap: longint;
var
  I: longint;
begin
  Result := 1;
  for I := 2 to HeapCount do
    if Heaps[I] > Heaps[Result] then
      Result := I;
end;

procedure ApplyMove(const Amounts: THeaps; const Caption, Victory: string; Next: TStage);
var
  I: longint;
begin
  for I := 1 to HeapCount do
    Dec(Heaps[I], Amounts[I]);
  Show(Caption, Amounts);
  Show('Heaps', Heaps);
  Stage := Next;
  if Heaps[LargestHeap] = 0 then
  begin
    WriteLn(Victory);
    Stage := Over;
  end;
end;

function RefuseOutOfOrder: smallint;
const
  Reasons: array[TStage] of string = (
    'InitGame must be called first',
    'JudgeTurn was called on your turn',
    'PartTurn was called on the jury''s turn',
    'the game is over');
begin
  Result := Refuse(Reasons[Stage]);
end;

function InitGame(var N, K: longint; var H: THeaps; var First: longint): smallint;
var
  I: longint;
  Number: string;
begin
  if Stage <> NotStarted then
    Exit(Refuse('InitGame was called twice'));
  Write('N, K and First (1 if you start, 0 if the jury does): ');
  if not (Ask('N', 2, High(THeaps), HeapCount) and Ask('K', 1, HeapCount, MostTouched)
    and Ask('First', 0, 1, First)) then
    Exit(Refuse('the input ended'));
  Write('The ', HeapCount, ' heaps: ');
  for I := 1 to HeapCount do
  begin
    Str(I, Number);
    if not Ask('Heap ' + Number, 1, LargestHeapAllowed, Heaps[I]) then
      Exit(Refuse('the input ended'));
    H[I] := Heaps[I];
  end;
  ReadLn;
  N := HeapCount;
  K := MostTouched;
  if First = 1 then
    Stage := ParticipantToMove
  else
    Stage := JuryToMove;
  Show('Heaps', Heaps);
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
var
  I: longint;
begin
  if Stage <> JuryToMove then
    Exit(RefuseOutOfOrder);
  for I := 1 to HeapCount do
    T[I] := 0;
  { Half of the largest heap: thoughtless, but the game stays short. }
  T[LargestHeap] := (Heaps[LargestHeap] + 1) div 2;
  ApplyMove(T, 'The jury takes', 'The jury wins.', ParticipantToMove);
  Result := 1;
end;

function PartTurn(var T: THeaps): smallint;
var
  I: longint;
  Touched: longint = 0;
begin
  if Stage <> ParticipantToMove then
    Exit(RefuseOutOfOrder);
  for I := 1 to HeapCount do
  begin
    if T[I] < 0 then
      Exit(Refuse('an amount cannot be negative'));
    if T[I] > Heaps[I] then
      Exit(Refuse('a move cannot take more than a heap has'));
    if T[I] > 0 then
      Inc(Touched);
  end;
  if Touched = 0 then
    Exit(Refuse('a move must take at least one stone'));
  if Touched > MostTouched then
    Exit(Refuse('a move cannot touch more than K heaps'));
  ApplyMove(T, 'You take', 'You win.', JuryToMove);
  Result := 1;
end;

end.
