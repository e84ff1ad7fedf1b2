package snes

import (
	"fmt"

	"twoup/snes/cart"
	"twoup/snes/cx4"
	"twoup/snes/dsp1"
	"twoup/snes/gsu"
	"twoup/snes/sa1"
	"twoup/snes/sdd1"
)

// coprocessors are the cartridge chips that are emulated.
var coprocessors = map[cart.Coprocessor]cart.Builder{
	cart.Cx4:     cx4.New,
	cart.DSP1:    dsp1.New,
	cart.SA1:     sa1.New,
	cart.SuperFX: gsu.New,
	cart.SDD1:    sdd1.New,
}

func chipsFor(image cart.Image) ([]cart.Builder, error) {
	if image.Coprocessor == cart.NoCoprocessor {
		return nil, nil
	}
	build, ok := coprocessors[image.Coprocessor]
	if !ok {
		return nil, fmt.Errorf("the game needs the %s chip, which is not supported", image.Coprocessor)
	}
	return []cart.Builder{build}, nil
}
