package gamedb

import (
	"slices"
	"strings"

	"twoup/emu"
	"twoup/emu/lazy"
)

// The tags of No-Intro, GoodTools, TOSEC and MAME. A short one must have the
// letter case given here, since "(De)" is a language and "[a]" another dump.
var regionTags = [...]struct {
	region       emu.Region
	words, codes string
}{
	// A dump that was sold in both kinds of country was made for NTSC.
	{emu.NTSC, "usa japan world ntsc canada korea brazil", "U J W JU UJ UE JE JUE US US-EU EU-US JP-US JP u j"},
	{emu.Dendy, "dendy", ""},
	{emu.PAL, "europe euro pal pal-a pal-b australia aus germany france spain spa italy sweden netherlands scandinavia denmark finland norway portugal",
		"E A G F I S Sw SW Nl UK EU EUR AU DE FR GB ES IT SE NL e"},
}

var tagGroup = lazy.Regexp(`\([^()]*\)|\[[^\[\]]*\]`)

// RegionInName reads the tags in a name such as "Game (Europe) (Rev A).nes". It
// gives RegionAuto if they name no region.
func RegionInName(name string) emu.Region {
	var words, codes []string
	for _, group := range tagGroup().FindAllString(name, -1) {
		inside := group[1 : len(group)-1]
		words = append(words, strings.FieldsFunc(strings.ToLower(inside), func(r rune) bool { return strings.ContainsRune(" ,/_?", r) })...)
		// A code stands alone, unlike the A of "(Rev A)". In square brackets
		// most letters tell the quality of the dump.
		if group[0] == '(' || inside == "E" || inside == "U" || inside == "J" {
			codes = append(codes, strings.FieldsFunc(strings.ReplaceAll(inside, ", ", ","), func(r rune) bool { return r == ',' })...)
		}
	}
	for _, tags := range regionTags {
		if shareAny(words, tags.words) || shareAny(codes, tags.codes) {
			return tags.region
		}
	}
	return emu.RegionAuto
}

func shareAny(found []string, tags string) bool {
	return slices.ContainsFunc(strings.Fields(tags), func(tag string) bool { return slices.Contains(found, tag) })
}
