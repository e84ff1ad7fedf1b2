// Generate makes package gamedb's table from MAME's software lists nes.xml and
// snes.xml, which are under CC0. Debian has them in the package mame-data.
package main

import (
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"twoup/emu"
	"twoup/play/gamedb"
)

func main() {
	folder := flag.String("lists", "", "the folder that holds nes.xml and snes.xml")
	out := flag.String("out", "", "the file to write")
	flag.Parse()
	if err := generate(*folder, *out); err != nil {
		log.Fatal(err)
	}
}

func generate(folder, out string) error {
	var entries []gamedb.Entry
	for _, system := range []emu.System{emu.NES, emu.SNES} {
		file, err := os.ReadFile(filepath.Join(folder, string(system)+".xml"))
		if err != nil {
			return err
		}
		found, err := entriesOf(system, file)
		if err != nil {
			return err
		}
		entries = append(entries, found...)
	}
	return os.WriteFile(out, gamedb.Encode(entries), 0o644)
}

// entriesOf fails if any licensed game has a board that is not in our tables.
func entriesOf(system emu.System, file []byte) (entries []gamedb.Entry, err error) {
	list, err := parseList(file)
	if err != nil {
		return nil, err
	}
	names := map[string]string{}
	for _, s := range list {
		names[s.ID] = s.Name
	}
	for _, s := range list {
		describe := describeNES
		if system == emu.SNES {
			describe = describeSNES
		}
		for _, entry := range describe(s) {
			entry.Name, entry.Parent, entry.System, entry.Licensed = s.Name, names[s.CloneOf], system, s.licensed()
			if entry.Licensed && !entry.Placed {
				err = errors.Join(err, fmt.Errorf("%s, by %s: the board %q is not known", s.Name, s.Publisher, s.feature("slot")))
			}
			entries = append(entries, entry)
		}
	}
	return entries, err
}
