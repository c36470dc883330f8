{ NIM_KBD: plays Moore's Nim through CHECK. Rewrite MakeTurn, and hand in this file. }
program nim_kbd;

uses
  check;

var
  N, K: integer; { the number of heaps, and the most that one move may touch }
  H: THeaps;     { the heaps as they are now, from H[1] to H[N] }

{ Puts in T[I] the amount to take from H[I]. This one asks the keyboard. }
procedure MakeTurn(var T: THeaps);
var
  I: integer;
  Amount: int64;
begin
  Write('Your move, as ', N, ' amounts: ');
  I := 1;
  while I <= N do
  begin
    Flush(Output);
    if SeekEof then
    begin
      WriteLn('Error: the input ended.');
      Halt;
    end;
    {$I-} Read(Amount); {$I+}
    if (IOResult = 0) and (Amount >= -MaxLongint) and (Amount <= MaxLongint) then
    begin
      T[I] := Amount;
      Inc(I);
    end
    else
    begin
      ReadLn;
      Write('That is not a number that fits. Type the whole move again: ');
      I := 1;
    end;
  end;
end;

function StonesAreLeft: boolean;
var
  I: integer;
begin
  StonesAreLeft := False;
  for I := 1 to N do
    if H[I] > 0 then
      StonesAreLeft := True;
end;

var
  T: THeaps;
  First, I: integer;
  MyTurn: boolean;
begin
  if InitGame(N, K, H, First) = 0 then
    Halt;
  MyTurn := First = 1;
  while StonesAreLeft do
  begin
    for I := 1 to N do
      T[I] := 0;
    if MyTurn then
    begin
      MakeTurn(T);
      if PartTurn(T) = 0 then
        Halt;
    end
    else if JudgeTurn(T) = 0 then
      Halt;
    for I := 1 to N do
      H[I] := H[I] - T[I];
    MyTurn := not MyTurn;
  end;
end.
