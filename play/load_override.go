package play

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twoup/emu"
)

// Override is the player's correction of a cartridge. An empty field leaves that
// to the header and the game database.
type Override struct {
	// Board is the Value of one of Game.Boards. An NES mapper may have a submapper, as in "4.1".
	Board string `toml:"board,omitempty" json:"board,omitempty"`
	// Mirroring is one of Mirrorings, and only for the NES.
	Mirroring string `toml:"mirroring,omitempty" json:"mirroring,omitempty"`
	// Battery is "yes" or "no".
	Battery string `toml:"battery,omitempty" json:"battery,omitempty"`
}

// Mirrorings lists the values of Override.Mirroring.
func Mirrorings() []string { return []string{"horizontal", "vertical", "four-screen"} }

// BoardChoice is a board that the player can choose.
type BoardChoice struct{ Value, Name string }

// Boards lists those of the game's console.
func (g *Game) Boards() (choices []BoardChoice) {
	for _, board := range g.core.boards() {
		choice := BoardChoice{board.Name, board.Name}
		if g.core.system == emu.NES {
			choice = BoardChoice{strconv.Itoa(int(board.Mapper)), fmt.Sprintf("Mapper %d: %s", board.Mapper, board.Name)}
		}
		choices = append(choices, choice)
	}
	return choices
}

// namesLoROM reports whether the player has chosen a LoROM board, and so has said that
// the file is no interleaved HiROM dump, which can look the same.
func (o Override) namesLoROM() bool { return strings.Contains(strings.ToLower(o.Board), "lorom") }

func (o Override) apply(core *core, b emu.Board) (emu.Board, error) {
	b, err := o.applyBoard(core, b)
	if err != nil {
		return b, err
	}
	switch mirroring := strings.ToLower(o.Mirroring); {
	case mirroring == "":
	case core.system != emu.NES || !slices.Contains(Mirrorings(), mirroring):
		return b, fmt.Errorf("%.24q is not a mirroring: an NES game has %s", o.Mirroring, strings.Join(Mirrorings(), ", "))
	default:
		b.Vertical, b.FourScreen = mirroring == "vertical", mirroring == "four-screen"
	}
	switch strings.ToLower(o.Battery) {
	case "":
	case "yes":
		b = withBattery(b)
	case "no":
		b.Battery = false
	default:
		return b, fmt.Errorf("%.24q is no answer to whether there is a battery: use yes or no", o.Battery)
	}
	return b, nil
}

func (o Override) applyBoard(core *core, b emu.Board) (emu.Board, error) {
	if o.Board == "" {
		return b, nil
	}
	var names []string
	for _, board := range core.boards() {
		if core.system == emu.SNES && strings.EqualFold(board.Name, o.Board) {
			b.Mapper = board.Mapper
			return b, nil
		}
		names = append(names, board.Name)
	}
	if core.system == emu.SNES {
		return b, fmt.Errorf("%.24q is not an SNES board: use %s", o.Board, strings.Join(names, ", "))
	}
	first, second, hasSubmapper := strings.Cut(o.Board, ".")
	mapper, err := strconv.ParseUint(first, 10, 12)
	submapper, submapperErr := strconv.ParseUint(second, 10, 4)
	if err != nil || hasSubmapper && submapperErr != nil {
		return b, fmt.Errorf("%.24q is not a mapper number, such as 4, or 4.1 with a submapper", o.Board)
	}
	if b = withNESMapper(b, uint16(mapper)); hasSubmapper {
		b.Submapper = uint8(submapper)
	}
	return b, nil
}
