package main

import (
	"strings"

	"twoup/emu"
)

// The lists name no SNES controllers, and miss some NES games for four. These
// titles are model-labelled from public knowledge of the games, and none was
// checked against a cartridge. Each is the whole of a name before its tags or
// its subtitle, and the bars separate them.
const (
	moreFourPlayerNESGames = `Bomberman II|Danny Sullivan's Indy Heat|Monster Truck Rally|Rackets & Rivals|Moero TwinBee|
		Downtown Nekketsu Koushinkyoku|Ike Ike! Nekketsu Hockey Bu|Nekketsu Kakutou Densetsu|Nekketsu! Street Basket|
		Bikkuri Nekketsu Shin Kiroku!|Nekketsu Koukou Dodgeball Bu|Nintendo World Cup|Swords and Serpents|Rock'n' Ball`

	multitapGames = `Super Bomberman|Super Bomberman 2|Super Bomberman 3|Super Bomberman 4|Super Bomberman 5|Bomberman B-Daman|
		Secret of Mana|Seiken Densetsu 2|NBA Jam|NBA Hang Time|NBA Live '95|NBA Live '96|NBA Live '97|NBA Live '98|NBA Give 'n Go|
		College Slam|Looney Tunes B-Ball|Barkley Shut Up and Jam!|NHL '94|NHL '95|NHL '96|NHL '97|NHL '98|
		FIFA International Soccer|FIFA Soccer 96|FIFA 97|International Superstar Soccer Deluxe|Madden NFL '94|Madden NFL '95|
		Madden NFL '96|Madden NFL '97|Madden NFL '98|Micro Machines|Micro Machines 2|Street Racer|Top Gear 3000|Battle Cross|
		Saturday Night Slam Masters|Muscle Bomber|WWF Raw|Super Tetris 3|Super Puyo Puyo Tsuu|Super Puyo Puyo Tsuu Remix|
		Smash Tennis|Super Family Tennis|The Peace Keepers|Rushing Beat Shura|Firestriker|Pieces|Sugoi Hebereke`

	superScopeGames = `Super Scope 6|Nintendo Scope 6|Battle Clash|Space Bazooka|Metal Combat|Yoshi's Safari|Yoshi no Road Hunting|
		Bazooka Blitzkrieg|Destructive|X Zone|X-Zone`

	// mouseGames cannot be played with a pad.
	mouseGames = `Mario Paint|Mario & Wario`
)

func titled(s software, titles string) bool {
	for title := range strings.SplitSeq(titles, "|") {
		rest, ok := strings.CutPrefix(strings.ToLower(s.Name), strings.ToLower(strings.TrimSpace(title)))
		if ok && (strings.HasPrefix(rest, " (") || strings.HasPrefix(rest, " - ")) {
			return true
		}
	}
	return false
}

func snesPeripherals(s software) emu.Peripherals {
	switch {
	case titled(s, multitapGames):
		return emu.WantsAdapter
	case titled(s, superScopeGames):
		return emu.WantsLightGun
	case titled(s, mouseGames):
		return emu.WantsMouse
	}
	return 0
}
