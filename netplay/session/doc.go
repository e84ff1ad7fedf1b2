// Package session is this computer's part in one room, as the host or as a guest.
// How peers were found, which console runs and where things are stored are all
// handed in. The rest of the program gives a Session commands, and polls its Status.
//
// One goroutine, the loop, owns everything here. Each turn it takes one event (a
// packet, a message, a command or a timer), runs the match as far as is due, lets
// its side act on what has changed, and publishes a new Status.
//
//   - local is what both sides have: the room, the game, the log and the matchRun.
//   - matchRun is one match on this computer. Its matchPhase says where it is.
//   - host is made of a guestList (links and messages), a membership (who comes and
//     goes), a matchControl (starting and ending matches), a streamHost, sharedStates,
//     a gameSurvey, and a startChooser with its groupCopies (the group's save).
//   - guest is made of a hostLink (dialling), a gameFinder, a saveOfferer and a guestMatch.
//
// Players read only what wording.go writes.
package session
