package watch

import (
	"context"
	"fmt"
	"image"
	"strings"
	"time"

	"twoup/play"
	"twoup/play/library"
	"twoup/saves"
)

// summary is what the list shows of a replay's contents.
type summary struct {
	// text is its length and players, or why it cannot be read.
	text string
	// picture is nil if the player does not have the game.
	picture image.Image
}

func summarize(ctx context.Context, path string, games *library.Library, store *saves.Store) summary {
	replay, err := saves.ReadReplay(path)
	if err != nil {
		return summary{text: "Cannot be read"}
	}
	s := summary{text: clock(int(play.ReplayLength(replay) / time.Second))}
	if names := playerNames(replay); names != "" {
		s.text += " · " + names
	}
	if game := games.Find(replay.SHA256, replay.Machine.Board); game != nil {
		s.picture = play.ReplayPicture(ctx, replay, game.WithBIOS(store))
	}
	return s
}

func playerNames(replay *saves.Replay) string { return strings.Join(replay.Names, ", ") }

func clock(seconds int) string {
	if seconds >= 3600 {
		return fmt.Sprintf("%d:%02d:%02d", seconds/3600, seconds/60%60, seconds%60)
	}
	return fmt.Sprintf("%d:%02d", seconds/60, seconds%60)
}
