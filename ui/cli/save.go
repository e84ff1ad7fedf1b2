package cli

import (
	"twoup/play"
	"twoup/saves"
)

type saveCommand struct {
	Import saveImportCommand `cmd:"" help:"Make a copy of any emulator's save your own. The one before goes to the save history."`
	Export saveExportCommand `cmd:"" help:"Write your save as plain cartridge RAM, for another emulator or a flash cart."`
}

type saveArguments struct {
	ROM  string `arg:"" help:"The game."`
	File string `arg:"" help:"The plain save, such as game.srm."`
	romFlags
}

// open gives the game that the window would play from that file.
func (c saveArguments) open(a *app) (*saves.Store, *play.Game, error) {
	store, err := a.store()
	if err != nil {
		return nil, nil, err
	}
	game, err := c.load(a, c.ROM)
	if err == nil {
		game, err = game.AsChosen(store)
	}
	return store, game, err
}

type saveResult struct {
	Imported string `json:"imported,omitempty"`
	Exported string `json:"exported,omitempty"`
}

type saveImportCommand struct{ saveArguments }

func (c *saveImportCommand) Run(a *app) error {
	store, game, err := c.open(a)
	if err != nil {
		return err
	}
	found, err := play.ReadSave(store, game, c.File)
	if err == nil {
		err = found.Import()
	}
	if err != nil {
		return err
	}
	if found.Caution != "" {
		a.sayf("%s If it is, Save history in the game's menu brings back what you had.", found.Caution)
	}
	return a.print(saveResult{Imported: c.File})
}

type saveExportCommand struct{ saveArguments }

func (c *saveExportCommand) Run(a *app) error {
	store, game, err := c.open(a)
	if err != nil {
		return err
	}
	keptOther, err := play.ExportSave(store, game, c.File, func(news string) { a.sayf("%s", news) })
	if err != nil {
		return err
	}
	if keptOther {
		a.sayf("The file that was there is kept in the game's save history.")
	}
	return a.print(saveResult{Exported: c.File})
}
