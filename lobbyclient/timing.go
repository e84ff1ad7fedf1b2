package lobbyclient

import "time"

// timing is how long a Client waits for things. Tests shorten it.
type timing struct {
	// serviceDelay is how long an invite's addresses have before its service and the LAN are tried.
	serviceDelay time.Duration
	// replyAfter is how long they have before the player is shown a reply to send back.
	replyAfter time.Duration
	// noReplyTimeout is how much longer they have if no reply can be made.
	noReplyTimeout time.Duration

	// servicePoll is between two looks for a room on a service.
	servicePoll time.Duration
	// dhtPoll is between two readings of an item that somebody is waiting for, and
	// dhtIdlePoll between those of any other, on a service too.
	dhtPoll, dhtIdlePoll time.Duration
	// dhtResend is dht.Config.ResendDelay.
	dhtResend time.Duration
	// groupPoll is between a host's looks at its room and at its list of members.
	groupPoll time.Duration
	// callTimeout is how long a guest dials a host that it found in the DHT. It is
	// enough for the host to read the call and finish punching.
	callTimeout time.Duration
	// secondChoiceDelay lets the room that a guest is looking for answer before another is tried.
	secondChoiceDelay time.Duration
}

var realTiming = timing{
	serviceDelay: time.Second, replyAfter: 3 * time.Second, noReplyTimeout: 5 * time.Second,
	servicePoll: 2 * time.Second, dhtPoll: 1500 * time.Millisecond, dhtIdlePoll: 10 * time.Second, groupPoll: 500 * time.Millisecond,
	callTimeout: 22 * time.Second, secondChoiceDelay: 3 * time.Second,
}
