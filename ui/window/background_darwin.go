package window

import "github.com/ebitengine/purego/objc"

// runInBackground keeps the program working while other windows cover it.
func runInBackground() {
	send := func(class, selector string, arguments ...any) objc.ID {
		return objc.ID(objc.GetClass(class)).Send(objc.RegisterName(selector), arguments...)
	}
	// App Nap would slow the timers of a silent, covered window, and its guests
	// would time out. The activity lasts for as long as its token is retained.
	const userInitiatedAllowingIdleSystemSleep uint64 = 0x00EFFFFF
	reason := send("NSString", "stringWithUTF8String:", "Other players may be connected")
	token := send("NSProcessInfo", "processInfo").Send(objc.RegisterName("beginActivityWithOptions:reason:"), userInitiatedAllowingIdleSystemSleep, reason)
	token.Send(objc.RegisterName("retain"))

	// Xbox and PlayStation pads otherwise report only to the window in front. The
	// setter is from macOS 11.3, which is older than any that Go runs on.
	send("GCController", "setShouldMonitorBackgroundEvents:", true)
}
