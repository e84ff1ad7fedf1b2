package play

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"twoup/emu/diskfile"
	"twoup/emu/patch"
	"twoup/emu/plaintext"
	"twoup/emu/romfile"
)

// PatchBesideError is the failure of a patch that came with a ROM, and was not
// asked for. LoadOptions.NoPatch gets past it.
type PatchBesideError struct{ error }

func (e PatchBesideError) Unwrap() error { return e.error }

// patchFile is a patch on disk or, if it has contents, in an archive.
type patchFile struct {
	path     string
	contents []byte
}

// patchOutcome is what applyPatches did.
type patchOutcome struct {
	// source is the ROM as the first patch's author had it, or nil if no patch applied.
	source []byte
	caveat string
}

// Patches lists the paths of the patches that were applied, in order.
func (g *Game) Patches() []string {
	if g.Patch == "" {
		return nil
	}
	return slices.Concat([]string{g.Patch}, g.MorePatches)
}

// Patches lists the patches that were asked for, in order.
func (o *LoadOptions) Patches() []string {
	return strings.FieldsFunc(o.Patch+"\n"+o.MorePatches, func(r rune) bool { return r == '\n' })
}

// SetPatches asks for these patches in place of any that come with the ROM.
func (o *LoadOptions) SetPatches(paths []string) {
	o.Patch, o.MorePatches, _ = strings.Cut(strings.Join(paths, "\n"), "\n")
}

func (o *LoadOptions) copierHeader() romfile.CopierHeader {
	switch {
	case o.PatchHeadered:
		return romfile.WithHeader
	case o.PatchUnheadered:
		return romfile.WithoutHeader
	}
	return romfile.UnknownHeader
}

func (l *loader) applyPatches() (outcome patchOutcome, err error) {
	asked := l.Options.Patch != ""
	patches, caveat := l.findPatches()
	var applied []string
	for _, p := range patches {
		result, err := l.patched(p)
		switch {
		case !asked && errors.Is(err, patch.ErrAlreadyPatched):
			continue // patching tools put their result beside the patch, under its name
		case !asked && err != nil:
			return outcome, PatchBesideError{err}
		case err != nil:
			return outcome, err
		case result.Guessed:
			caveat = fmt.Sprintf("%s does not say whether it expects a copier header, and was applied as if not. "+
				"If the game misbehaves, change that under This game, or with --patch-headered.", shortName(p.path))
		}
		if outcome.source == nil {
			outcome.source = result.Source
		}
		absolute, err := filepath.Abs(p.path)
		if err != nil {
			return outcome, err
		}
		l.image, applied = result.Image, append(applied, absolute)
	}
	if len(applied) > 0 {
		l.Patch, l.MorePatches = applied[0], applied[1:]
	}
	if asked {
		l.Options.SetPatches(applied)
	}
	outcome.caveat = caveat
	return outcome, nil
}

func shortName(path string) string { return plaintext.Line(filepath.Base(path), maxTitleLength) }

// findPatches gives those that the player asked for, or else those beside the
// file, or else those in it.
func (l *loader) findPatches() (patches []patchFile, caveat string) {
	paths := l.Options.Patches()
	for _, name := range l.file.namesFor(l.entry) {
		if len(paths) == 0 && !l.Options.NoPatch && l.file.seeksPatchFor(name) {
			paths = romfile.PatchesBeside(name)
		}
	}
	for _, path := range paths {
		patches = append(patches, patchFile{path, packedPatch(l.file, path)})
	}
	if len(paths) > 0 || l.Options.NoPatch {
		return patches, ""
	}
	if l.file.seeksPatchFor(l.file.name) {
		if packed := romfile.MSU1Patch(l.file.name); packed.Entry != "" {
			return []patchFile{{packed.Entry, packed.Image}}, ""
		}
	}
	return l.packedPatches()
}

// packedPatch gives the contents of a patch that Game.Patches names inside the file, or nil.
func packedPatch(file gameFile, path string) []byte {
	archive, _ := filepath.Abs(file.name)
	for _, p := range file.Patches {
		if filepath.Join(archive, p.Entry) == path {
			return p.Image
		}
	}
	if packed := romfile.MSU1Patch(archive); packed.Entry == path {
		return packed.Image
	}
	return nil
}

// packedPatches chooses among an archive's patches: those that are named after the
// ROM, or else the only patch of an only ROM. Others are usually alternatives.
func (l *loader) packedPatches() (patches []patchFile, caveat string) {
	chosen, alone := l.file.PatchesNamedAfter(l.entry), len(l.file.ROMs) == 1
	if alone && len(l.file.Patches) == 1 {
		chosen = l.file.Patches
	}
	for _, p := range chosen {
		patches = append(patches, patchFile{filepath.Join(l.file.name, p.Entry), p.Image})
	}
	if alone && len(chosen) == 0 && len(l.file.Patches) > 0 {
		caveat = "The archive has several patches, and none is applied. Unpack the one that you want, and apply it."
	}
	return patches, caveat
}

func (l *loader) patched(p patchFile) (result romfile.Patched, err error) {
	if p.contents == nil {
		if p.contents, err = romfile.Read(p.path); err != nil {
			return result, err
		}
	}
	parsed, err := romfile.ParsePatch(p.contents)
	if err == nil {
		_, isIPS := parsed.(patch.IPS)
		l.HasIPS = l.HasIPS || isIPS
		result, err = romfile.Patch(l.image, isROM, parsed, l.Options.copierHeader())
	}
	if err != nil {
		return result, diskfile.Error("apply", p.path, err)
	}
	return result, nil
}
