# Our NES test cartridges. Each NAME.s becomes NAME.nes. Needs cc65.

all: $(patsubst %.s,%.nes,$(wildcard *.s))

%.nes: %.o nrom.cfg
	ld65 -C nrom.cfg -o $@ $<

%.o: %.s
	ca65 -o $@ $<
