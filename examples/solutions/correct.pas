{ Wins Moore's Nim whenever it can: it leaves a multiple of K + 1 ones in
  every binary column of the heaps. }
program correct;

uses
  check;

var
  N, K, First: integer;
  Heaps: THeaps;

function LargestHeap: integer;
var
  I, Largest: integer;
begin
  Largest := 1;
  for I := 2 to N do
    if Heaps[I] > Heaps[Largest] then
      Largest := I;
  LargestHeap := Largest;
end;

{ Works down the columns. A heap that has lost a higher bit is smaller
  whatever its lower bits are, so those are ours to choose. }
procedure ChooseMove(var Take: THeaps);
var
  Target: THeaps;
  Reduced: THeaps;
  I, Column, ReducedCount, Excess, Missing: integer;
  Bit: longint;
begin
  Target := Heaps;
  Reduced := Default(THeaps);
  ReducedCount := 0;
  for Column := 29 downto 0 do
  begin
    Bit := longint(1) shl Column;
    Excess := 0;
    for I := 1 to N do
      if Target[I] and Bit <> 0 then
        Inc(Excess);
    Excess := Excess mod (K + 1);
    Missing := K + 1 - Excess;
    if Missing <= ReducedCount then
      for I := 1 to Missing do
        Inc(Target[Reduced[I]], Bit)
    else
      for I := 1 to N do
        if (Excess > 0) and (Target[I] and Bit <> 0) then
        begin
          Target[I] := Target[I] and not (2 * Bit - 1);
          Inc(ReducedCount);
          Reduced[ReducedCount] := I;
          Dec(Excess);
        end;
  end;
  { Nothing to mend means a lost position: keep the game short. }
  if ReducedCount = 0 then
    Target[LargestHeap] := 0;
  for I := 1 to N do
    Take[I] := Heaps[I] - Target[I];
end;

var
  Take: THeaps;
  MyTurn: boolean;
  I: integer;
begin
  if InitGame(N, K, Heaps, First) = 0 then
    Halt;
  MyTurn := First = 1;
  while Heaps[LargestHeap] > 0 do
  begin
    if MyTurn then
    begin
      ChooseMove(Take);
      if PartTurn(Take) = 0 then
        Halt;
    end
    else if JudgeTurn(Take) = 0 then
      Halt;
    for I := 1 to N do
      Dec(Heaps[I], Take[I]);
    MyTurn := not MyTurn;
  end;
end.
