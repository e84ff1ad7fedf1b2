package shell

// UnlessUnsaved calls leave at once or, while some game's progress cannot be
// written, once the player has agreed. verb labels the button that does it.
func (s *Shell) UnlessUnsaved(verb string, leave func()) {
	if err := s.Store.Unsaved(); err != nil {
		s.Confirm("Lose your progress?", Sentence(err)+" Once that is put right it is saved within a second, but only if twoup is still open.", verb, leave)
	} else {
		leave()
	}
}

// AskToQuit is Quit, unless that would lose progress and the player declines.
func (s *Shell) AskToQuit() { s.UnlessUnsaved("Quit anyway", s.Quit) }
