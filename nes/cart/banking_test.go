package cart

import (
	"slices"
	"testing"
)

const plainCHR = " | 00 01 02 03 04 05 06 07 | "

const (
	mmc3Setup = "8000=0 8001=11 8000=1 8001=22 8000=2 8001=33 8000=3 8001=44 8000=4 8001=85 8000=5 8001=C6 8000=6 8001=0A 8000=7 8001=1B "
	mmc5CHR   = "5120=10 5121=11 5122=12 5123=13 5124=14 5125=15 5126=16 5127=17 "
	mmc5PRG   = "5114=85 5115=8B 5116=91 5117=17 "
	vrc6CHR   = "D000=10 D001=21 D002=32 D003=43 E000=54 E001=65 E002=76 E003=87 "
	x1Setup   = "7EF0=11 7EF1=A2 7EF2=33 7EF3=44 7EF4=55 7EF5=66 "
)

// Boards with bus conflicts are given iNES headers, under which they have none.
var bankingCases = []struct {
	spec
	writes, want string
}{
	{spec{mapper: 0}, "8000=FF", "00 01 02 03" + plainCHR + "A A B B"},
	{spec{mapper: 0, fourScreen: true}, "", "00 01 02 03" + plainCHR + "A B C D"},
	{spec{mapper: 1}, serial(0x8000, 0x1E) + serial(0xA000, 0x13) + serial(0xC000, 4) + serial(0xE000, 2), "24 25 3E 3F | 4C 4D 4E 4F 10 11 12 13 | A B A B"},
	{spec{mapper: 1}, "8000=1 8000=80" + serial(0x8000, 0x01) + serial(0xA000, 3) + serial(0xE000, 3), "04 05 06 07 | 08 09 0A 0B 0C 0D 0E 0F | B B B B"},
	{spec{mapper: 2}, "8000=05", "0A 0B 3E 3F" + plainCHR + "A A B B"},
	{spec{mapper: 2, submapper: 2}, "C000=05", "08 09 3E 3F" + plainCHR + "A A B B"}, // against $3E in the ROM
	{spec{mapper: 3}, "FFFF=02", "00 01 02 03 | 10 11 12 13 14 15 16 17 | A A B B"},
	{spec{mapper: 4}, mmc3Setup + "A000=0", "0A 1B 3E 3F | 10 11 22 23 33 44 85 C6 | A B A B"},
	{spec{mapper: 4}, mmc3Setup + "8000=C0", "3E 1B 0A 3F | 33 44 85 C6 10 11 22 23 | A A B B"},
	{spec{mapper: 4, submapper: 2}, mmc3Setup + "A000=0", "0A 1B 3E 3F | 10 11 22 23 33 44 85 C6 | A A B B"},
	{spec{mapper: 5}, mmc5PRG + mmc5CHR + "5105=14", "05 0B 11 17 | 10 11 12 13 14 15 16 17 | A B B A"},
	{spec{mapper: 5}, mmc5PRG + "5100=2 5101=2 " + mmc5CHR + "5105=F4 5106=99", "0A 0B 11 17 | 22 23 26 27 2A 2B 2E 2F | A B 99 99"},
	{spec{mapper: 5}, mmc5PRG + "5100=1 5101=1 " + mmc5CHR, "0A 0B 16 17 | 4C 4D 4E 4F 5C 5D 5E 5F | A A A A"},
	{spec{mapper: 5}, mmc5PRG + "5100=0 5101=0 " + mmc5CHR, "14 15 16 17 | B8 B9 BA BB BC BD BE BF | A A A A"},
	{spec{mapper: 5}, mmc5PRG + mmc5CHR + "5101=1", "05 0B 11 17 | 10 11 12 13 14 15 16 17 | A A A A"}, // banks outlast their mode
	{spec{mapper: 5}, mmc5PRG + "5101=2 " + mmc5CHR + "5101=3", "05 0B 11 17 | 20 23 24 27 28 2B 2C 2F | A A A A"},
	{spec{mapper: 7}, "8000=13", "0C 0D 0E 0F" + plainCHR + "B B B B"},
	{spec{mapper: 9}, "A000=5 B000=1 C000=2 D000=3 E000=4 F000=0", "05 3D 3E 3F | 04 05 06 07 0C 0D 0E 0F | A B A B"},
	{spec{mapper: 10}, "A000=5 B000=1 D000=3 F000=1", "0A 0B 3E 3F | 04 05 06 07 0C 0D 0E 0F | A A B B"},
	{spec{mapper: 11, iNES: true}, "8000=21", "04 05 06 07 | 10 11 12 13 14 15 16 17 | A A B B"},
	{spec{mapper: 13, iNES: true, chrRAM: true}, "8000=3", "00 01 02 03 | r0 r1 r2 r3 rC rD rE rF | A A B B"},
	{spec{mapper: 16, submapper: 4}, "6000=9 6017=8 6008=3 6009=2 8008=5", "06 07 3E 3F | 09 00 00 00 00 00 00 08 | A A A A"},
	{spec{mapper: 16, submapper: 5}, "8000=9 8008=3 8009=3 6008=5", "06 07 3E 3F | 09 00 00 00 00 00 00 00 | B B B B"},
	{spec{mapper: 16, iNES: true, chrRAM: true}, "8000=1 8008=3", "26 27 3E 3F | r0 r1 r2 r3 r4 r5 r6 r7 | A B A B"},
	{spec{mapper: 18}, "8000=1 8001=2 8002=3 9000=5 9001=1 A000=A A001=B D002=C D003=D F002=1", "21 03 15 3F | BA 00 00 00 00 00 00 DC | A B A B"},
	{spec{mapper: 19}, "E000=41 E800=82 F000=3 8000=E1 8800=7 B800=E1 C000=E0 C800=E1 D000=20 D800=FF", "01 02 03 3F | B 07 00 00 00 00 00 E1 | A B 20 B"},
	{spec{mapper: 19, iNES: true}, "E000=C1 8000=E1 C000=1", "01 00 00 3F | E1 00 00 00 00 00 00 00 | A A B B"}, // really a 340
	{spec{mapper: 19, iNES: true}, "E000=C1 8000=E1 C800=E1", "01 00 00 3F | B 00 00 00 00 00 00 00 | 00 B 00 00"},
	{spec{mapper: 21, submapper: 1}, "8000=4 A000=5 9004=2 9000=3 B000=1 B002=2 E004=3 E006=4", "3E 05 04 3F | 21 00 00 00 00 00 00 43 | B B B B"},
	{spec{mapper: 21, iNES: true}, "B000=1 B040=2 E080=3 E0C0=4", "00 00 3E 3F | 21 00 00 00 00 00 00 43 | A B A B"},
	{spec{mapper: 22}, "8000=4 9000=3 B000=2 B002=2 B001=6", "04 00 3E 3F | 11 03 00 00 00 00 00 00 | A A B B"},
	{spec{mapper: 23, submapper: 2}, "C000=1 C004=2 C008=3 C001=7", "00 00 3E 3F | 00 00 27 03 00 00 00 00 | A B A B"},
	{spec{mapper: 24}, vrc6CHR + "8000=3 C000=9 B003=24", "06 07 09 3F | 10 21 32 43 54 65 76 87 | A A B B"},
	{spec{mapper: 24}, vrc6CHR + "B003=31", "00 01 00 3F | 10 11 20 21 32 33 42 43 | 54 65 76 87"},
	{spec{mapper: 24}, vrc6CHR + "B003=33", "00 01 00 3F | 10 21 32 43 54 55 64 65 | 76 86 77 87"},
	{spec{mapper: 24}, vrc6CHR + "B003=16", "00 01 00 3F | 10 21 32 43 54 54 65 65 | 76 76 87 87"},
	{spec{mapper: 25, submapper: 1}, "D000=1 D002=2 D001=3", "00 00 3E 3F | 00 00 00 00 21 03 00 00 | A B A B"},
	{spec{mapper: 26}, vrc6CHR + "B003=2C", "00 01 00 3F | 10 32 21 43 54 76 65 87 | B B B B"},
	{spec{mapper: 28, chrRAM: true}, "5000=81 8000=7 5000=80 8000=2E 5000=1 8000=9 5000=0 8000=1", "12 13 1E 1F | r8 r9 rA rB rC rD rE rF | A B A B"},
	{spec{mapper: 28, chrRAM: true}, "5000=81 8000=3 5000=80 8000=10 5000=1 8000=10", "08 09 0A 0B | r0 r1 r2 r3 r4 r5 r6 r7 | B B B B"},
	{spec{mapper: 30, submapper: 1, chrRAM: true, fourScreen: true}, "C000=A3 8000=0", "06 07 3E 3F | r8 r9 rA rB rC rD rE rF | B B B B"},
	{spec{mapper: 31}, "5000=6 5FFA=9 4FF8=1", "03 04 00 00" + plainCHR + "A A B B"},
	{spec{mapper: 32}, "8000=4 A000=5 9000=3 B001=9", "3E 05 04 3F | 00 09 00 00 00 00 00 00 | A A B B"},
	{spec{mapper: 33}, "8000=44 8001=5 8002=3 8003=4 A000=1 A003=2", "04 05 3E 3F | 06 07 08 09 01 00 00 02 | A A B B"},
	{spec{mapper: 33, iNES: true}, "8000=44", "04 00 3E 3F | 00 01 00 01 00 00 00 00 | A A B B"},
	{spec{mapper: 33, iNES: true}, "E000=40 8000=4", "04 00 3E 3F | 00 01 00 01 00 00 00 00 | A A B B"}, // really a TC0690
	{spec{mapper: 34, submapper: 1}, "7FFD=1 7FFE=2 7FFF=3", "04 05 06 07 | 08 09 0A 0B 0C 0D 0E 0F | A A B B"},
	{spec{mapper: 34, iNES: true, chrRAM: true}, "8000=9", "24 25 26 27 | r0 r1 r2 r3 r4 r5 r6 r7 | A A B B"},
	{spec{mapper: 37}, mmc3Setup + "6000=3", "0A 0B 0E 0F | 10 11 22 23 33 44 05 46 | A A B B"},
	{spec{mapper: 37}, mmc3Setup + "6000=4 A001=0 6000=0", "1A 1B 1E 1F | 90 91 A2 A3 B3 C4 85 C6 | A A B B"},
	{spec{mapper: 41}, "6009=0 8000=3 6800=0", "04 05 06 07 | 20 21 22 23 24 25 26 27 | A B A B"},
	{spec{mapper: 41}, "602D=0 8000=3", "14 15 16 17 | 38 39 3A 3B 3C 3D 3E 3F | A A B B"},
	{spec{mapper: 46}, "6000=12 8888=31", "14 15 16 17 | 58 59 5A 5B 5C 5D 5E 5F | A A B B"},
	{spec{mapper: 47}, mmc3Setup + "6000=1", "1A 1B 1E 1F | 90 91 A2 A3 B3 C4 85 C6 | A A B B"},
	{spec{mapper: 48}, "8000=44 E000=0", "04 00 3E 3F | 00 01 00 01 00 00 00 00 | A B A B"},
	{spec{mapper: 64}, mmc3Setup + "8000=8 8001=77 8000=F 8001=2C 8000=E0", "2C 1B 0A 3F | 33 44 85 C6 11 77 22 00 | A B A B"},
	{spec{mapper: 65}, "8000=4 A000=5 9001=80 B007=9", "04 05 3E 3F | 00 00 00 00 00 00 00 09 | A A B B"},
	{spec{mapper: 66, iNES: true}, "8000=21", "08 09 0A 0B | 08 09 0A 0B 0C 0D 0E 0F | A A B B"},
	{spec{mapper: 67}, "8800=1 B800=2 E800=3 F800=4", "08 09 3E 3F | 02 03 00 01 00 01 04 05 | B B B B"},
	{spec{mapper: 68}, "8000=1 B000=2 C000=3 D000=4 E000=11 F000=4", "08 09 3E 3F | 02 03 00 01 00 01 04 05 | 83 83 84 84"},
	{spec{mapper: 69}, "8000=3 A000=99 8000=9 A000=4 8000=B A000=6 8000=C A000=1", "04 00 06 3F | 00 00 00 99 00 00 00 00 | A A B B"},
	{spec{mapper: 70, iNES: true}, "8000=91", "12 13 3E 3F | 08 09 0A 0B 0C 0D 0E 0F | A A B B"},
	{spec{mapper: 71}, "C000=3 8000=10", "06 07 3E 3F" + plainCHR + "A A B B"},
	{spec{mapper: 71}, "9000=10", "00 01 3E 3F" + plainCHR + "B B B B"},
	{spec{mapper: 72}, "8000=83 8000=85 8000=41", "06 07 3E 3F | 08 09 0A 0B 0C 0D 0E 0F | A A B B"},
	{spec{mapper: 73}, "F000=3", "06 07 3E 3F" + plainCHR + "A A B B"},
	{spec{mapper: 75}, "8000=1 A000=2 C000=3 E000=1 F000=2 9000=4", "01 02 03 3F | 04 05 06 07 48 49 4A 4B | A B A B"},
	{spec{mapper: 76}, mmc3Setup, "0A 1B 3E 3F | 66 67 08 09 0A 0B 0C 0D | A A B B"},
	{spec{mapper: 77, iNES: true}, "8000=31", "04 05 06 07 | 06 07 r2 r3 r4 r5 r6 r7 | A B C D"},
	{spec{mapper: 78, iNES: true}, "8000=1A", "04 05 3E 3F | 08 09 0A 0B 0C 0D 0E 0F | B B B B"},
	{spec{mapper: 78, iNES: true, fourScreen: true}, "8000=08", "00 01 3E 3F" + plainCHR + "A B A B"},
	{spec{mapper: 79}, "4100=09 4200=0 8000=0", "04 05 06 07 | 08 09 0A 0B 0C 0D 0E 0F | A A B B"},
	{spec{mapper: 80}, x1Setup + "7EF6=1 7EFB=1 7EFC=2 7EFF=3", "01 02 03 3F | 10 11 A2 A3 33 44 55 66 | A B A B"},
	{spec{mapper: 80}, "7EF6=1 7EF7=0", "00 00 00 3F | 00 01 00 01 00 00 00 00 | A B A B"},
	{spec{mapper: 81}, "FF89=FF 6000=30", "04 05 3E 3F | 08 09 0A 0B 0C 0D 0E 0F | A A B B"},
	{spec{mapper: 82}, x1Setup + "7EF6=2 7EFA=4 7EFB=8 7EFC=C", "01 02 03 3F | 33 44 55 66 10 11 A2 A3 | A A B B"},
	{spec{mapper: 85}, "8000=1 8010=2 9000=3 9010=7 9030=7 A008=4 D010=5 E000=1", "01 02 03 3F | 00 04 00 00 00 00 00 05 | A A B B"},
	{spec{mapper: 86}, "6000=51 7000=0", "04 05 06 07 | 28 29 2A 2B 2C 2D 2E 2F | A A B B"},
	{spec{mapper: 87}, "6000=1", "00 01 02 03 | 10 11 12 13 14 15 16 17 | A A B B"},
	{spec{mapper: 88}, mmc3Setup, "0A 1B 3E 3F | 10 11 22 23 73 44 45 46 | A A B B"},
	{spec{mapper: 89, iNES: true}, "8000=A9", "04 05 3E 3F | 48 49 4A 4B 4C 4D 4E 4F | B B B B"},
	{spec{mapper: 92}, "8000=83", "00 01 06 07" + plainCHR + "A A B B"},
	{spec{mapper: 93, iNES: true}, "8000=31", "06 07 3E 3F" + plainCHR + "A A B B"},
	{spec{mapper: 94, iNES: true}, "8000=0C", "06 07 3E 3F" + plainCHR + "A A B B"},
	{spec{mapper: 95}, mmc3Setup, "0A 1B 3E 3F | 10 11 22 23 33 04 05 06 | A A B B"},
	{spec{mapper: 97}, "BFFF=83 C000=0", "3E 3F 06 07" + plainCHR + "A B A B"},
	{spec{mapper: 104}, "C000=13", "06 07 1E 1F" + plainCHR + "A A B B"},
	{spec{mapper: 105}, serial(0xA000, 0x04), "00 01 02 03" + plainCHR + "A A A A"},
	{spec{mapper: 105}, serial(0xA000, 0) + serial(0xA000, 0x14), "08 09 0A 0B" + plainCHR + "A A A A"},
	{spec{mapper: 105}, serial(0xA000, 0) + serial(0xA000, 0x18) + serial(0xE000, 2), "14 15 1E 1F" + plainCHR + "A A A A"},
	{spec{mapper: 111, chrRAM: true}, "5000=23 6000=0", "0C 0D 0E 0F | r0 r1 r2 r3 r4 r5 r6 r7 | r18 r19 r1A r1B"},
	{spec{mapper: 111, chrRAM: true}, "7FFF=10", "00 01 02 03 | r8 r9 rA rB rC rD rE rF | r10 r11 r12 r13"},
	{spec{mapper: 113}, "4100=D9", "0C 0D 0E 0F | 48 49 4A 4B 4C 4D 4E 4F | A B A B"},
	{spec{mapper: 118}, mmc3Setup + "8000=80 A000=0", "0A 1B 3E 3F | 33 44 85 C6 10 11 22 23 | A A B B"},
	{spec{mapper: 119}, mmc3Setup, "0A 1B 3E 3F | 10 11 22 23 33 r4 05 r6 | A A B B"},
	{spec{mapper: 140}, "6000=21", "08 09 0A 0B | 08 09 0A 0B 0C 0D 0E 0F | A A B B"},
	{spec{mapper: 144, iNES: true}, "E000=02 A000=F0", "04 05 06 07" + plainCHR + "A A B B"}, // against $03, then $09
	{spec{mapper: 146}, "4100=09", "04 05 06 07 | 08 09 0A 0B 0C 0D 0E 0F | A A B B"},
	{spec{mapper: 148, iNES: true}, "8000=09", "04 05 06 07 | 08 09 0A 0B 0C 0D 0E 0F | A A B B"},
	{spec{mapper: 152, iNES: true}, "8000=91", "02 03 3E 3F | 08 09 0A 0B 0C 0D 0E 0F | B B B B"},
	{spec{mapper: 153, chrRAM: true}, "8008=3 8009=1 6008=5", "06 07 1E 1F | r0 r1 r2 r3 r4 r5 r6 r7 | A A B B"},
	{spec{mapper: 154}, "C000=40", "00 01 3E 3F | 00 01 00 01 40 40 40 40 | B B B B"},
	{spec{mapper: 155}, serial(0xE000, 0x12), "04 05 0E 0F" + plainCHR + "A A A A"},
	{spec{mapper: 155}, serial(0x8000, 0x08) + serial(0xE000, 0x1A), "10 11 14 15" + plainCHR + "A A A A"},
	{spec{mapper: 158}, "8000=1 8001=82 A000=0", "00 00 00 3F | 00 01 82 83 00 00 00 00 | A A B B"},
	{spec{mapper: 159}, "8008=3", "06 07 3E 3F | 00 00 00 00 00 00 00 00 | A B A B"},
	{spec{mapper: 168, chrRAM: true}, "8000=83", "04 05 3E 3F | r0 r1 r2 r3 rC rD rE rF | A B A B"},
	{spec{mapper: 180, iNES: true}, "8000=3", "00 01 06 07" + plainCHR + "A A B B"},
	{spec{mapper: 184}, "6000=12", "00 01 02 03 | 08 09 0A 0B 14 15 16 17 | A A B B"},
	{spec{mapper: 185, iNES: true}, "8000=3", "00 01 02 03" + plainCHR + "A A B B"},
	{spec{mapper: 188, iNES: true, prgBanks: 16}, "8000=33", "06 07 0E 0F | 20 20 20 20 20 20 20 20 | A A B B"},
	{spec{mapper: 188, iNES: true, prgBanks: 16}, "8000=03", "16 17 0E 0F | 20 20 20 20 20 20 20 20 | A B A B"},
	{spec{mapper: 206}, mmc3Setup + "8000=C0 A000=0", "0A 1B 3E 3F | 10 11 22 23 33 04 05 06 | A A B B"},
	{spec{mapper: 207}, x1Setup, "00 00 00 3F | 10 11 A2 A3 33 44 55 66 | A A B B"},
	{spec{mapper: 210, submapper: 1}, "E000=81 E800=2 F000=3 8800=E1", "01 02 03 3F | 00 E1 00 00 00 00 00 00 | A A B B"},
	{spec{mapper: 210}, "E000=01", "01 00 00 3F | 00 00 00 00 00 00 00 00 | A A A A"},
	{spec{mapper: 218, chrRAM: true}, "", "00 01 02 03 | A A B B A A B B | A A B B"},
	{spec{mapper: 218, chrRAM: true, fourScreen: true}, "", "00 01 02 03 | A A A A B B B B | A A A A"},
	{spec{mapper: 228}, "A0E1=2", "06 07 06 07 | 30 31 32 33 34 35 36 37 | A A B B"},
	{spec{mapper: 228}, "80C0=0", "04 05 06 07" + plainCHR + "A B A B"},
	{spec{mapper: 232}, "8000=10 C000=1", "12 13 16 17" + plainCHR + "A A B B"},
	{spec{mapper: 234}, "FF80=FF", "0C 0D 0E 0F | 60 61 62 63 64 65 66 67 | A B A B"}, // against $03
	{spec{mapper: 290}, "95C3=0", "0A 0B 0A 0B | 58 59 5A 5B 5C 5D 5E 5F | A A B B"},
	{spec{mapper: 290}, "9240=0", "08 09 0A 0B | 80 81 82 83 84 85 86 87 | A B A B"},
	{spec{mapper: 552}, x1Setup + "7EFA=20 7EFB=D0 7EFC=3", "01 02 30 3F | 10 11 A2 A3 33 44 55 66 | A A B B"},
}

func TestBanking(t *testing.T) {
	for _, tc := range bankingCases {
		r := newRig(t, tc.spec).do(tc.writes)
		if got := r.banks(); got != tc.want {
			t.Errorf("mapper %v after %s\n got %s\nwant %s", tc.spec, tc.writes, got, tc.want)
		}
	}
}

func TestEveryMapperHasABankingCase(t *testing.T) {
	var covered []int
	for _, tc := range bankingCases {
		covered = append(covered, tc.mapper)
	}
	for mapper := range models {
		if !slices.Contains(covered, mapper) {
			t.Errorf("mapper %d has none", mapper)
		}
	}
}

func TestNROMWith48KiBFillsTheFreeAddresses(t *testing.T) {
	r := newRig(t, spec{prgBanks: 3})
	for addr, want := range map[uint16]uint8{0x47FF: floating, 0x4800: 0, 0x6000: 1, 0x8000: 2, 0xFFFF: 5} {
		r.expect(addr, want)
	}
}

func TestMMC2SwitchesAfterTheMarkedTiles(t *testing.T) {
	const setup = "B000=1 C000=2 D000=3 E000=4"
	for _, tc := range []struct {
		mapper      int
		trigger     uint16
		probe, want uint16
	}{
		{9, 0x0FE8, 0x0000, 0x08},
		{9, 0x0FE9, 0x0000, 0x04}, // only the top row, in this table
		{9, 0x1FEF, 0x1000, 0x10},
		{9, 0x1FE7, 0x1000, 0x0C}, // the low plane does nothing
		{10, 0x0FE9, 0x0000, 0x08},
	} {
		r := newRig(t, spec{mapper: tc.mapper}).do(setup)
		if first, after := r.video(tc.trigger), r.video(tc.probe); first&3 != 3 || first > 0x0F || uint16(after) != tc.want {
			t.Errorf("mapper %d: $%04X came from bank $%02X, then $%04X from $%02X", tc.mapper, tc.trigger, first, tc.probe, after)
		}
	}
}

func TestSunsoft4ShowsASecondCartridgeUntilItsTimerEnds(t *testing.T) {
	for _, s := range []spec{{mapper: 68, submapper: 1, ramShift: ram8K, prgBanks: 10}, {mapper: 68, iNES: true, prgBanks: 10}} {
		r := newRig(t, s)
		r.expect(0xE000, 0x0F)
		r.do("F000=0B").expect(0x8000, 0x06)
		r.do("F000=13 6000=0").expect(0x8000, floating) // that write went to the RAM
		r.do("F000=03 6000=0").expect(0xA000, 0x13)
		r.cycle += 107_500
		r.expect(0xA000, 0x13)
		r.cycle += 70
		r.expect(0xA000, floating)
	}
	newRig(t, spec{mapper: 68, submapper: 1, prgBanks: 8}).do("F000=03 6000=0").expect(0x8000, floating)
}

func TestLockedCNROMHidesItsPatterns(t *testing.T) {
	keyed := newRig(t, spec{mapper: 185, submapper: 6})
	if wrong, right := keyed.do("E000=1").video(0x0C40), keyed.do("E000=2").video(0x0C40); wrong != 0x41 || right != 3 {
		t.Errorf("with a known key: $%02X, then $%02X", wrong, right)
	}
	unknown := newRig(t, spec{mapper: 185, iNES: true})
	if got := [...]uint8{unknown.video(0x0C40), unknown.video(0x0C40), unknown.video(0x0C40)}; got != [...]uint8{0x41, 0x41, 3} {
		t.Errorf("without one: % X", got)
	}
}
