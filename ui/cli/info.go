package cli

import "twoup/emu"

type infoCommand struct {
	ROM string `arg:"" help:"The ROM."`
	romFlags
}

type infoResult struct {
	System      emu.System `json:"system"`
	Title       string     `json:"title"`
	Known       string     `json:"known,omitempty"`
	Board       string     `json:"board"`
	Wiring      string     `json:"wiring"`
	Battery     bool       `json:"battery"`
	Region      emu.Region `json:"region"`
	SHA256      emu.Hash   `json:"sha256"`
	Patch       string     `json:"patch,omitempty"`
	MorePatches []string   `json:"more_patches,omitempty"`
	Controllers string     `json:"controllers,omitempty"`
	Caveat      string     `json:"caveat,omitempty"`
}

func (c *infoCommand) Run(a *app) error {
	game, err := c.load(a, c.ROM)
	if err != nil {
		return err
	}
	info := game.Info
	return a.print(infoResult{
		System: info.System, Title: info.Title, Known: game.Known.Name, Board: info.Board, Wiring: info.Wiring, Battery: info.Battery,
		Region: info.Region, SHA256: info.SHA256, Patch: game.Patch, MorePatches: game.MorePatches, Controllers: info.Wants.String(), Caveat: info.Caveat,
	})
}
