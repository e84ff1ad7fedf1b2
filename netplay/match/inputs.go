package match

import (
	"twoup/emu"
	"twoup/netplay/rollback"
	"twoup/netplay/room"
	"twoup/netplay/wire"
)

// inputs fills the engine's queues, from this peer's pads and from other peers' packets.
type inputs struct {
	*shared
	// pendingEvents wait for the next frame of input that the host produces.
	pendingEvents emu.Events
	// onePad is 0, or as rollback.OnePad gives it.
	onePad uint32
}

// produce fills the queues that this peer writes, as far ahead as the delay.
func (q *inputs) produce() {
	until := min(q.engine.Head()+q.delay+1, q.end())
	for frame := q.engine.Known(); frame < until; frame++ {
		var pads [emu.MaxSeats]emu.PortInput
		sampled := q.cfg.Pads == nil
		for _, queue := range q.engine.UsedQueues() {
			if q.engine.Queue(queue).Next() != frame || q.writer(queue, frame) != q.cfg.Self {
				continue
			}
			if !sampled && queue != rollback.EventQueue && q.schedule.Holder(queue, frame) == q.cfg.Self {
				pads, sampled = q.cfg.Pads(), true
			}
			q.append(queue, q.localInput(queue, frame, pads), nil)
		}
	}
}

// hostInput is the value of rollback.EventQueue for a frame.
func (q *inputs) hostInput(frame int) uint32 {
	events := q.pendingEvents
	if q.pendingEvents = 0; events == 0 && q.cfg.Script != nil {
		events = q.cfg.Script(frame).Events
	}
	return uint32(events) | q.onePad
}

func (q *inputs) localInput(queue, frame int, pads [emu.MaxSeats]emu.PortInput) uint32 {
	if queue == rollback.EventQueue {
		return q.hostInput(frame)
	}
	holder, nth := q.schedule.Holder(queue, frame), 0
	for seat := range queue {
		if q.schedule.Holder(seat, frame) == holder {
			nth++
		}
	}
	switch {
	case holder == room.Nobody:
		return 0
	case holder.IsViaHost():
		return uint32(q.cfg.StreamedInput(holder.Member(), nth, queue))
	case q.cfg.Script != nil:
		return uint32(q.cfg.Script(frame).Ports[queue])
	}
	return uint32(pads[nth])
}

// append adds a queue's next input, which came from source or is our own.
func (q *inputs) append(queue int, value uint32, source *peer) bool {
	mispredicted := value != q.engine.Prediction(queue)
	if !q.engine.Append(queue, value) {
		return false
	}
	for _, p := range q.peers {
		// The other players mispredict too, until they get this input.
		if mispredicted && p != source && q.isPlayer(p) {
			p.urgent = true
		}
	}
	return true
}

func (q *inputs) check(p *peer, packet *wire.Packet) error {
	for queue := range packet.Inputs {
		in, have := &packet.Inputs[queue], q.engine.Queue(queue)
		switch {
		case in.Count == 0:
			continue
		case queue >= q.cfg.Seats && queue != rollback.EventQueue:
			return ErrForeignInput
		case in.Start < have.Oldest():
			return ErrStray
		case in.Start > have.Next(), q.isHost() && in.Start+in.Count > q.hostInputHead()+changeLead:
			return ErrFutureInput
		}
		for i, value := range in.Values[:in.Count] {
			switch frame := in.Start + i; {
			case frame < have.Next():
				if value != have.At(frame) {
					return ErrConflictingInput
				}
			case q.isHost() && q.writer(queue, frame) != p.id:
				return ErrForeignInput
			}
		}
	}
	return nil
}

func (q *inputs) take(p *peer, packet *wire.Packet) {
	for _, queue := range q.engine.UsedQueues() {
		in := &packet.Inputs[queue]
		if in.Count == 0 {
			continue
		}
		for i := q.engine.Queue(queue).Next() - in.Start; i < in.Count; i++ {
			if !q.append(queue, in.Values[i], p) {
				break
			}
		}
	}
}
