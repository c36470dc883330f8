# `make c`, `make cpp` or `make pascal` builds one language; `make` builds all.
CFLAGS ?= -O2 -Wall -Wextra -pedantic
CXXFLAGS ?= -O2 -Wall -Wextra -pedantic
FPC ?= fpc
FPCFLAGS ?= -O2 -l- -v0 -vwn

.PHONY: all c cpp pascal clean
all: c cpp pascal
c: c/nim_kbd
cpp: cpp/nim_kbd
pascal: pascal/nim_kbd

c/nim_kbd: c/nim_kbd.c c/check.c c/check.h
	$(CC) $(CFLAGS) -o $@ c/nim_kbd.c c/check.c -lm

cpp/nim_kbd: cpp/nim_kbd.cpp cpp/check.cpp cpp/check.h
	$(CXX) $(CXXFLAGS) -o $@ cpp/nim_kbd.cpp cpp/check.cpp

pascal/nim_kbd: pascal/nim_kbd.pas pascal/check.pas
	$(FPC) $(FPCFLAGS) pascal/nim_kbd.pas

clean:
	rm -f c/nim_kbd cpp/nim_kbd pascal/nim_kbd pascal/*.o pascal/*.ppu
