package cli

import "twoup/emu"

type infoCommand struct {
	ROM string `arg:"" help:"The ROM."`
	romFlags
}

type infoResult struct {
	System  emu.System `json:"system"`
	Title   string     `json:"title"`
	Board   string     `json:"board"`
	Wiring  string     `json:"wiring"`
	Battery bool       `json:"battery"`
	Region  emu.Region `json:"region"`
	SHA256  emu.Hash   `json:"sha256"`
	Patch   string     `json:"patch,omitempty"`
	Caveat  string     `json:"caveat,omitempty"`
}

func (c *infoCommand) Run(a *app) error {
	game, err := c.load(a, c.ROM)
	if err != nil {
		return err
	}
	info := game.Info
	return a.print(infoResult{info.System, info.Title, info.Board, info.Wiring, info.Battery, info.Region, info.SHA256, game.Patch, info.Caveat})
}
