package play

import (
	"time"

	"twoup/emu"
	"twoup/saves"
)

const (
	// resumeInterval is the most play that a kill or a flat battery can cost.
	resumeInterval = 30 * time.Second

	// A game has finished saving when its cartridge RAM has stayed the same for
	// settledFrames. That gets a resume point at once, unless there have been
	// maxEarlyPoints in this interval: some games keep a clock in that RAM.
	settledFrames  = 15
	maxEarlyPoints = 4
)

// progress hands a game's battery RAM and resume points to its save, the same
// way offline and in a match. It belongs to the goroutine that runs the frames,
// and only finish waits for the disk.
type progress struct {
	save   *saves.Save
	slot   saves.Slot
	notify func(string)
	// blankRAM is the cartridge RAM at power-on, or nil if no battery save is kept.
	blankRAM []byte
	// mirror, unless nil, updates the plain saves in the player's SaveFolder.
	mirror func()

	run *saves.Run
	// latest is the run's newest resume point, if it has one.
	latest      capture
	nextPoint   time.Time
	earlyPoints int
	// settling counts down the frames from the last change of the cartridge RAM.
	settling int
	settled  bool
}

// keepBattery has the runs write the game's battery save as well, if it has one.
func (p *progress) keepBattery(store *saves.Store, game *Game, owner saves.Owner) {
	if p.blankRAM = game.blankRAM(); p.blankRAM != nil && owner == saves.Own {
		p.mirror = mirror(store, game, p.notify)
	}
}

// begin starts a run from the console's present state. reason is what the history
// will say of any progress that the run replaces.
func (p *progress) begin(reason saves.Reason, console emu.Console) {
	p.beginAt(reason, emu.StateFileOf(console), console.CartridgeRAM())
}

// beginLeaving is begin for a run that is about to leave the present, by a reset or
// a rewind, and so does not descend from the present's resume point.
func (p *progress) beginLeaving(reason saves.Reason, ram []byte) { p.beginAt(reason, nil, ram) }

func (p *progress) beginAt(reason saves.Reason, state *emu.StateFile, ram []byte) {
	if !p.keeps(ram) {
		ram = nil
	}
	p.run = p.save.Begin(saves.Start{Slot: p.slot, Reason: reason, State: state, RAM: ram, BlankRAM: p.blankRAM, Notify: p.notify, AfterResumePoint: p.mirror})
	p.latest, p.nextPoint = capture{}, time.Time{}
}

// keeps reports whether ram goes to a battery save. A state from before the game's
// board was corrected may have no cartridge RAM.
func (p *progress) keeps(ram []byte) bool { return p.blankRAM != nil && len(ram) > 0 }

// observe takes the cartridge RAM after a frame that will not be rolled back.
func (p *progress) observe(ram []byte) {
	if p.keeps(ram) && p.run.SetRAM(ram) {
		p.settling, p.settled = settledFrames, false
	} else if p.settling > 0 {
		p.settling--
		p.settled = p.settling == 0
	}
}

// wantsResumePoint reports whether the caller should now call autosave.
func (p *progress) wantsResumePoint() bool {
	if now := time.Now(); !now.Before(p.nextPoint) {
		p.nextPoint, p.earlyPoints, p.settled = now.Add(resumeInterval), 0, false
		return true
	}
	if p.settled && p.earlyPoints < maxEarlyPoints {
		p.earlyPoints, p.settled = p.earlyPoints+1, false
		return true
	}
	return false
}

// autosave sets the resume point of a run that goes on.
func (p *progress) autosave(moment capture) {
	moment.autosave, p.latest = true, moment
	p.run.SetResumePoint(moment.file)
}

// end sets the run's last resume point.
func (p *progress) end(moment capture) {
	p.latest = moment
	p.run.SetResumePoint(moment.file)
}

// finish waits until everything is written. After an error, the save keeps trying.
func (p *progress) finish(crashed bool) error {
	if crashed && p.latest.state != nil {
		// The latest resume point may lead to the same crash again. Ending the run with it
		// clears its Autosave mark, so that a newer battery save is preferred to it.
		p.end(p.latest)
	}
	return p.save.Flush()
}

// capture is a copy of one moment of a game. Making it is quick, and leaves the
// slow part to file, which any goroutine may call.
type capture struct {
	state    *emu.StateFile
	picture  emu.Picture
	at       time.Time
	autosave bool
}

func captureOf(state *emu.StateFile, picture emu.Picture) capture {
	c := capture{state: state, at: time.Now()}
	c.picture.CopyFrom(picture)
	return c
}

// file is the state with its time and picture.
func (c capture) file() *emu.StateFile {
	thumbnail, _ := EncodePNG(c.picture.Within(maxThumbnailSide)) // before the first frame there is none
	note := c.state.Note()
	return c.state.WithNote(emu.StateNote{SavedAt: c.at, Thumbnail: thumbnail, Autosave: c.autosave, Lineage: note.Lineage, Players: note.Players, Seating: note.Seating})
}
