//go:build unix

package commands_test

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	engine "github.com/gridbot/gridbot/engine/connect"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle/connect"
	"github.com/gridbot/gridbot/internal/testenv"
)

// rows are random rows of the automaton, a line each.
func (s *scene) rows(count, width int) string {
	var text strings.Builder
	for range count {
		text.WriteByte('#')
		for range width - 1 {
			text.WriteByte("#."[s.random.IntN(2)])
		}
		text.WriteByte('\n')
	}
	return text.String()
}

// rotateCases is a file of boards whose columns are about half full.
func (s *scene) rotateCases(count, side int) string {
	text := fmt.Appendln(nil, count)
	for range count {
		text = fmt.Appendln(text, side, min(side, 9))
		heights := s.random.Perm(side)
		for row := range side {
			for _, height := range heights {
				text = append(text, ".RB"[min(1, (row+height)/(side-1))*(1+s.random.IntN(2))])
			}
			text = append(text, '\n')
		}
	}
	return string(text)
}

// sites are points in a square of side 4,000.
func (s *scene) sites(count int) string {
	var text []byte
	for range count {
		text = fmt.Appendf(text, "%.3f,%.3f\n", 4000*s.random.Float64(), 4000*s.random.Float64())
	}
	return string(text)
}

// heaps share 7 or 9,000 stones.
func (s *scene) heaps() string { return []string{"4 3", "5000 2500 1000 500"}[s.size(0, 1)] }

// connectBoard is a square that can be filled.
func (s *scene) connectBoard(side, pairs int) string {
	planted, err := engine.Plant(s.random.Uint64(), side, side, pairs)
	s.check(err)
	return connect.Format(planted.Board.Rows(), '.')
}

// shell is a step in the terminal: a whole process, and all that it prints or writes. Its inputs are the files in1,
// in2 and so on. A test skips it, since it would have to build the binary.
func (s *scene) shell(line string, input ...string) {
	if _, timed := s.t.(*testing.B); !timed {
		return
	}
	if s.binary == "" {
		s.binary = testenv.Build(s.t, ".")
	}
	var printed, errors bytes.Buffer
	command := exec.CommandContext(s.t.Context(), s.binary, strings.Fields(line)...)
	command.Dir, command.Stdout, command.Stderr = s.t.TempDir(), &printed, &errors
	for i, data := range input {
		s.check(os.WriteFile(filepath.Join(command.Dir, fmt.Sprint("in", i+1)), []byte(data), 0o600))
	}
	if err := command.Run(); err != nil {
		s.t.Fatalf("%s: %v: %s", line, err, &errors)
	}
	cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	written, _ := os.ReadFile(filepath.Join(command.Dir, "out")) // Not every command writes one.
	s.steps = append(s.steps, step{name: "gridbot " + line, cpu: cpu, bytes: printed.Len() + len(written)})
}

// verify checks the record in an export.
func (s *scene) verify(export standin.Answer) {
	line, parts := "verify", []string{}
	for _, message := range export.Messages {
		for _, file := range message.Attachments {
			if strings.HasPrefix(file.Filename, "record") {
				parts = append(parts, string(file.Data))
				line += fmt.Sprint(" in", len(parts))
			}
		}
	}
	s.shell(line, parts...)
}

func (s *scene) terminal() {
	rows := s.rows(s.size(20, 200_000), 45)
	for _, flags := range []string{"", "--json", "--rule W110", "--ring"} {
		s.shell("classify in1 "+flags, rows)
	}
	s.shell("classify in1 --explain --png out", s.rows(s.size(2, 100), 45))
	s.shell(fmt.Sprint("classify in1 --full --png out --rule W30 --lines ", s.size(100, 2000)), s.rows(1, 500))
	s.shell(fmt.Sprint("census --png out --width ", s.size(10, 22)))
	s.shell(fmt.Sprint("find --png out --up-to ", s.size(4, 14)))
	s.shell("rotate in1", s.rotateCases(s.size(3, 3000), s.size(7, 50)))
	s.shell("rotate in1 --png out", s.rotateCases(1, s.size(7, 700)))
	s.shell("rotate in1 --gif out", s.rotateCases(1, s.size(7, 50)))
	for _, flags := range []string{"--json", "--png out", "--svg out"} {
		s.shell("voronoi --size 4000 --sites in1 "+flags, s.sites(s.size(12, 9000)))
	}
	for _, flags := range []string{"", "--json", "--png out"} {
		s.shell("solitaire in1 "+flags, s.heaps())
	}
	s.shell("solitaire in1 --xlsx out", []string{"4 3", "13 7 4 1"}[s.size(0, 1)])
	for _, strategy := range []string{"first", "knuth", "entropy"} {
		s.shell(fmt.Sprintf("mastermind %s --colors %d --strategy %s", "FACED"[:s.size(4, 5)], s.size(6, 8), strategy))
	}
	s.shell(fmt.Sprint("mastermind --all --strategy knuth --colors ", s.size(6, 9)))
	s.shell("mastermind FACE --strategy optimal")
	board := s.connectBoard(s.size(7, 20), s.size(7, 24))
	s.shell("connect in1 - --png out", board)
	s.shell("connect in1 - --fill", board)
}

func (s *scene) classify() {
	member := s.Member
	s.about("a file").run(member, "classify", upload("file", s.rows(s.size(40, 200_000), 45)))
	for _, control := range []string{"page Next", "explain-page", "where"} {
		s.press(member, "classify-"+control)
	}
	s.fill(member, opt("row", "33"))
	s.press(member, "classify-row")
	s.about("a file, W110").run(member, "classify", upload("file", s.rows(s.size(40, 200_000), 45)), opt("rule", "W110"))
	s.about("random").run(member, "classify", opt("random", s.size(40, 5000)), opt("seed", 1), opt("lines", s.size(100, 1000)))
	for _, control := range []string{"full", "explain-row", "another"} {
		s.press(member, "classify-"+control)
	}
	s.about("W30").run(member, "classify", opt("rows", s.rows(1, 50)), opt("rule", "W30"), opt("lines", s.size(100, 10_000)))
	s.press(member, "classify-tinker")
	s.about("Tinker").press(member, "board-key")
	s.press(member, "classify-post")
	s.about("no options").run(member, "classify")
	s.fill(member, opt("rows", strings.NewReplacer("#", "⬛", ".", "⬜").Replace(s.rows(s.size(1, 80), 45))))
	s.press(member, "classify-reverse")
	posted := member.Post("What do you make of these?\n" + s.rows(s.size(1, 40), 45) + "I found them today.")
	s.interact("", func() *standin.Interaction { return member.RunOn("Classify rows", posted) })
	s.press(member, "classify-edit-offer")
	s.press(member, "classify-offered")
	s.suggest(member, "classify", "rule", "W")
	s.run(member, "census", opt("width", s.size(10, 22)))
	s.pressIfLarge(member, "census-page Next")
	s.about("C20K2R2").run(member, "census", opt("width", s.size(10, 18)), opt("rule", "C20K2R2"))
	s.about("one period").run(member, "find", opt("period", s.size(4, 14)))
	s.run(member, "find")
	s.press(member, "find-open")
	s.about("C20K2R2").run(member, "find", opt("rule", "C20K2R2"))
	_, menu := s.find(member, "find-open")
	s.pressRare(member, chat.Do("find-page", chat.ParseCall(menu.CustomID).Args[0], "1"))
}

func (s *scene) solvers() {
	member := s.Member
	s.run(member, "rotate", upload("file", s.rotateCases(s.size(3, 3000), s.size(7, 50))))
	s.press(member, "rotate-case Next")
	s.press(member, "rotate-play")
	s.about("one board").run(member, "rotate", upload("file", s.rotateCases(1, s.size(7, 700))))
	s.about("no options").run(member, "rotate")
	s.fill(member, opt("board", strings.SplitN(s.rotateCases(1, s.size(7, 60)), "\n", 3)[2]), opt("k", "4"))
	s.about("a file").run(member, "voronoi", opt("size", 4000), upload("file", s.sites(s.size(12, 9000))))
	s.run(member, "voronoi", opt("size", s.size(600, 4000)), opt("points", s.size(12, 9000)), opt("seed", 1))
	s.press(member, "voronoi Polygons")
	s.press(member, "voronoi-quit")
	s.run(member, "solitaire", opt("heaps", s.heaps()))
	s.about("with a workbook").run(member, "solitaire", opt("heaps", []string{"5 2", "13 7 4 1"}[s.size(0, 1)]))
	secret, colors := opt("secret", "FACED"[:s.size(4, 5)]), opt("colors", s.size(6, 8))
	s.run(member, "mastermind solve", secret, colors, opt("strategy", "knuth"))
	s.run(member, "mastermind check", secret, colors, opt("guesses", "AAAAA"[:s.size(4, 5)]))
	s.run(member, "mastermind hint", colors, opt("guesses", "AABBC"[:s.size(4, 5)]+" 1 1"), opt("strategy", "entropy"))
	board := s.connectBoard(s.size(7, 20), s.size(7, 24))
	s.run(member, "connect")
	s.fill(member, opt("board", board))
	s.about("fill").run(member, "connect", upload("file", board), opt("fill", true))
	var collection strings.Builder
	for range s.size(2, 900) {
		fmt.Fprintf(&collection, "10 10\n%s\n", s.connectBoard(10, 12))
	}
	s.about("a collection").run(member, "connect", upload("file", collection.String()))
	s.press(member, "connect-board Next")
}
