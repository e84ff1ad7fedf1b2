// Package stream carries the host's picture and sound to a guest that does not run
// the game, and that guest's pads back.
//
// Pictures are coded without loss by package pixels, and cut into numbered chunks
// that all reach the guest, in order. A lost chunk is rebuilt from a parity packet,
// or else sent again within a round trip or so. The sender codes a picture only when
// the link has room for it, so a thin link skips pictures and builds no queue.
// Sound is Opus. It goes first, each frame is sent twice, and none is waited for.
//
// Sender and Receiver have no I/O or clock. Feed runs a Sender on a goroutine.
package stream
