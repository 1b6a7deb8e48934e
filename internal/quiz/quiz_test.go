package quiz_test

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/quiz"
)

type keyCase struct {
	key                string
	accepted, rejected []string
}

func list(answers ...string) []string { return answers }

func fairCases() []keyCase {
	return []keyCase{
		{"piano", list("Piano!", "piano.", `"piano"`, "Answer: piano", "||piano||", "**piano**", "A piano.", "the piano",
			"**Answer:** ||a piano||", "It's a piano!", "“piano.”", "(piano)", "[piano]", "```text\npiano\n```", "`piano`",
			"ｐｉａｎｏ", "pi\u200bano", "- piano", "¿piano?", "...piano", "The answer is: 'piano'", "p i a n o", "piano\r\n"),
			list("pianos", "not a piano", "piano or organ", "a", "Answer:", "")},
		{"piano", list("piano 🎹", "Piano! 👍🏽", "piano :)", "<piano>", "《piano》", "‹piano›", "piano؟", "Is it a piano?", "- a piano"),
			list("🎹", "piano/organ", "piano (organ)")},
		{"B", list("b)", "(b)"), list("a)", "B♭", "B-")},
		{"3 🍎", list("3", "3🍎"), list("3 🍌")},
		{"A♠", nil, list("A♥", "A")},
		{"[1,2)", list("[1, 2)"), list("[1,2]", "(1,2]")},
		{"2001: A Space Odyssey", list("2001 a space odyssey"), list("2001")},
		{"Rocky V: The Fight", list("rocky v the fight"), nil},
		{"Mercury (planet)", list("mercury planet", "Mercury, planet"), list("mercury (element)")},
		{"Guns N' Roses", list("guns n roses", "Guns 'n' Roses"), nil},
		{"AC/DC", list("acdc", "AC-DC", "ac dc"), nil},
		{"R2-D2", list("r2d2", "R2 D2"), nil},
		{"a/b", nil, list("ab", "a-b")},
		{"log (a/b)", nil, list("log (a)/b")},
		{"ジョン・レノン", list("ジョンレノン"), nil},
		{"भारत", list("भारत।"), list("भरत")},
		{"90°", list("90º"), list("90")},
		{"Chanel No. 5", list("Chanel Nº 5", "chanel n°5"), nil},
		{"A piano.", list("piano", "the piano", "APIANO"), list("a")},
		{"The Beatles", list("beatles", "TheBeatles"), list("the")},
		{"Mr. Hyde", list("mr hyde", "Mr.Hyde"), list("hyde")},
		{"U.S.A.", list("usa", "U.S.A"), list("us")},
		{"ice cream", list("ice-cream", "Icecream", "ice – cream"), nil},
		{"mother-in-law", list("mother in law"), nil},
		{"X-ray", list("xray", "x ray"), nil},
		{"Catch-22", list("catch 22"), list("catch 2")},
		{"Don't Look Up", list("dont look up", "Don’t look up", "don´t look up"), nil},
		{"Star Wars: A New Hope", list("star wars a new hope", "Star Wars - A New Hope"), nil},
		{"Tom & Jerry", list("tom and jerry"), nil},
		{"Jeopardy!", list("jeopardy"), nil},
		{"Apollo 13!", list("apollo 13"), nil},
		{"crème brûlée", list("creme brulee", "CRÈME BRÛLÉE"), nil},
		{"İzmir", list("izmir", "İZMİR", "IZMIR"), nil},
		{"οδός", list("ΟΔΟΣ"), nil},
		{"Łódź", list("lodz"), nil},
		{"Straße", list("STRASSE"), nil},
		{"ёлка", list("Елка"), nil},
		{"мой", nil, list("мои")},
		{"がき", list("か\u3099き", "「がき」。"), list("かき")},
		{"1000", list("1,000", "1 000", "1\u202f000", "1000.", "1000.0", "１０００", "1.000", "1'000", "1e3", "+1000", "١٠٠٠", "x = 1000"),
			list("100", "10 00", "1, 000", "-1000", "1000%", "1\n000")},
		{"1,000", list("1000", "1.000", "1 000"), list("1", "1 0")},
		{"1.000", list("1000", "1"), nil},
		{"1234567.5", list("1,234,567.50", "1.234.567,5", "12,34,567.5"), list("12345675")},
		{"1/2", list("0.5", ".5", "0,5", "2/4", "½", "1 / 2", "0.50"), list("12", "0.49", "1 2", "1/0", "5")},
		{"1.5", list("1½", "1 1/2", "3/2"), list("11/2", "1 .5", "1, 5")},
		{"-7", list("−7", "-7.0", "Answer: -7", "- 7"), list("7", "--7")},
		{"7", list("07", "7!", "7.00"), list("-7", "- 7", ".7", "77")},
		{"3.14", list("3,14", "3.140"), list("314", "3 14")},
		{"007", list("007.", "００７"), list("7", "07")},
		{"09:30", list("9:30"), list("930")},
		{"1 23", list("1, 23", "1,23", "1\n23", "[1, 23]"), list("12 3", "123", "1.23")},
		{"100 200 300", list("100, 200, 300", "100,200,300"), list("100 200")},
		{"(3, 4)", list("(3,4)", "3 4"), list("[3, 4]", "(4, 3)", "34")},
		{"x = 5", list("5", "X=5.0", "= 5"), list("y = 5")},
		{"1000 km", list("1,000 km", "1000km"), list("1000 m", "1000")},
		{"2/4/2020", list("2/4/2020"), list("1/2/2020")},
		{"C++", list("c++."), list("C", "C+", "C#")},
		{"C", nil, list("C++", "C#", "C'", "C*")},
		{"5!", list("5!", "5 !", "**5!**", "5!."), list("5", "5!!")},
		{"(n+1)!", list("(n + 1)!"), list("n+1!", "(n+1)", "n+1")},
		{"x-y", list("x - y", "X−Y"), list("x+y", "xy", "y-x")},
		{"n-1", list("n - 1", "n -1"), list("n+1")},
		{"2³", list("2^3"), list("23")},
		{"a ≠ b", list("a≠b"), list("a = b")},
		{"a b c", list("abc", "A, B, C"), list("b c")},
		{"R U R' U'", list("RUR'U'"), list("R U R U")},
		{"P(A|B)", list("p(a | b)"), list("B)", "P(AB)")},
		{"?!", list("?!", "`?!`", "Answer: ?!", "||?!||"), list(".", "?", "!?")},
		{"#.#.", list("# . # ."), list("#.#", "##")},
		{"❤️", list("❤"), list("💙")},
		{strings.Repeat("9", 200), list(strings.Repeat("9", 200) + "."), list(strings.Repeat("9", 199) + "8")},
		{strings.Repeat("Case 1: 2\n", 1000), list(strings.Repeat("case 1:  2\r\n", 1000)), list(strings.Repeat("Case 1: 2\n", 999))},
	}
}

func check(t *testing.T, exact bool, cases []keyCase) {
	t.Helper()
	for _, c := range cases {
		key := quiz.NewKey([]string{"another answer", c.key}, exact)
		for _, answer := range append(c.accepted, c.key) {
			if !key.Accepts(answer) {
				t.Errorf("%.40q rejects %.40q", c.key, answer)
			}
		}
		for _, answer := range c.rejected {
			if key.Accepts(answer) {
				t.Errorf("%.40q accepts %.40q", c.key, answer)
			}
		}
	}
}

func TestFairKeys(t *testing.T) { check(t, false, fairCases()) }

func TestExactKeys(t *testing.T) {
	check(t, true, []keyCase{
		{"CO", list("CO\r\n", "CO  "), list("Co", "CO.", " CO", "C O", "`CO`")},
		{" a\nb", list(" a \r\nb\n\n", " a\rb"), list("a\nb", " a b", " a\n\nb")},
		{"1000", nil, list("1,000")},
	})
}

func TestNormalTellsWhichAnswersAreTheSame(t *testing.T) {
	for _, c := range []struct {
		a, b        string
		exact, same bool
	}{
		{"Organ!", "**organ**", false, true}, {"An organ.", "Answer: organ", false, true},
		{"ice-cream", "ice cream", false, true}, {"1,000", "1000", false, true}, {"1/2", "0.50", false, true},
		{"5", "5!", false, false}, {"x = 5", "y = 5", false, false}, {"1 23", "12 3", false, false},
		{"?", "!", false, false}, {"CO", "Co", true, false},
	} {
		if same := quiz.Normal(c.a, c.exact) == quiz.Normal(c.b, c.exact); same != c.same {
			t.Errorf("%q and %q are the same: %v", c.a, c.b, same)
		}
	}
	if got := quiz.Normal(" ``\u200b\n", false); got != "" {
		t.Errorf("an empty answer is %q", got)
	}
}

func FuzzAKeyAcceptsItself(f *testing.F) {
	for _, c := range fairCases() {
		for _, answer := range append(c.accepted, c.rejected...) {
			f.Add(c.key[:min(len(c.key), 60)], answer[:min(len(answer), 60)])
		}
	}
	f.Fuzz(func(t *testing.T, accepted, answer string) {
		key := quiz.NewKey([]string{accepted}, false)
		if key.Accepts(answer); !key.Accepts(accepted) { // The first call must only not panic.
			t.Errorf("%q rejects itself", accepted)
		}
	})
}

func BenchmarkTheLongestAnswer(b *testing.B) {
	answer := strings.Repeat("Case 1: é 2\n", 256<<10/13)
	key := quiz.NewKey([]string{answer}, false)
	for b.Loop() {
		key.Accepts(answer)
	}
}
