package play

import (
	"sync"

	"twoup/assets"
	"twoup/emu"
	"twoup/nes"
	nescart "twoup/nes/cart"
	"twoup/snes"
	snescart "twoup/snes/cart"
)

// core is what this package knows of one console.
type core struct {
	system       emu.System
	detect       func(image []byte) bool
	describe     func(image []byte) emu.Dump
	boards       func() []emu.NamedBoard
	boot         func(image []byte, config emu.Config) (emu.Console, error)
	builtin      func() []byte
	builtinTitle string
	golden       string

	fingerprintOnce  sync.Once
	fingerprintValue emu.Digest
}

// cores is in the order of detection.
var cores = []*core{{
	system:       emu.NES,
	detect:       nes.Detect,
	describe:     nescart.Describe,
	boards:       nescart.Boards,
	boot:         func(image []byte, config emu.Config) (emu.Console, error) { return nes.New(image, config) },
	builtin:      assets.NESGame,
	golden:       nes.Golden,
	builtinTitle: assets.GameTitle,
}, {
	system:       emu.SNES,
	detect:       snes.Detect,
	describe:     snescart.Describe,
	boards:       snescart.Boards,
	boot:         func(image []byte, config emu.Config) (emu.Console, error) { return snes.New(image, config) },
	builtin:      assets.SNESGame,
	golden:       snes.Golden,
	builtinTitle: assets.GameTitle,
}}

func coreFor(system emu.System) *core {
	for _, core := range cores {
		if core.system == system {
			return core
		}
	}
	return nil
}

func detectCore(image []byte) *core {
	for _, core := range cores {
		if core.detect(image) {
			return core
		}
	}
	return nil
}
