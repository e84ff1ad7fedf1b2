# Our stand-in for the Famicom Disk System's BIOS, and a game of two disks.
# Needs cc65. OUT is where they go.

OUT ?= .

all: $(OUT)/bios.rom $(OUT)/game.fds

$(OUT)/bios.rom: $(OUT)/bios.o bios.cfg
	ld65 -C bios.cfg -o $@ $<

$(OUT)/game.fds: $(OUT)/game.o game.cfg
	ld65 -C game.cfg -o $@ $<

$(OUT)/%.o: %.s fds.inc
	ca65 -o $@ $<
