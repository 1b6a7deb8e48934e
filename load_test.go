package main

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store/storetest"
	"github.com/gridbot/gridbot/internal/testenv"
)

// BenchmarkLoad puts the real binary under load from the stand-in, which shares
// the machine with it. Each case is one run: use -benchtime 1x.
func BenchmarkLoad(b *testing.B) {
	binary := testenv.Build(b, ".")
	for _, c := range []struct {
		name                 string
		run                  func(*load)
		servers, membersEach int
	}{
		{"burst", (*load).burst, 100, 50},
		{"sustained", (*load).sustained, 1, 500},
		{"sustained-beside-searches", (*load).besideSearches, 1, 500},
		{"largest-uploads", (*load).largestUploads, 1, 500},
		{"largest-exports", (*load).largestExports, 1, 500},
		{"100000-interactions", (*load).longRun, 1, 500},
	} {
		b.Run(c.name, func(b *testing.B) {
			rig := bottest.New(b, bottest.Options{Remember: 5000, Faulty: c.name == "burst"})
			l := &load{B: b, rig: rig, random: rand.New(rand.NewPCG(1, 2))}
			channel := rig.Channel
			for range c.servers {
				for range c.membersEach {
					l.members = append(l.members, channel.As(rig.Discord.AddUser("Member")))
				}
				channel = rig.Discord.AddGuild("Club").AddChannel("general")
			}
			l.bot = l.rig.Launch(binary).Ready()
			b.ResetTimer()
			c.run(l)
			b.ReportMetric(l.memory("VmHWM"), "peak-MiB")
			b.ReportMetric(l.bot.Finish().Seconds(), "cpu-s")
		})
	}
}

// BenchmarkClassifyReplyAgainstEarlier gives the same one-row requests to two bots by turns,
// and compares the CPU time of their whole processes.
func BenchmarkClassifyReplyAgainstEarlier(b *testing.B) {
	start := func(binary string) *load {
		rig := bottest.New(b, bottest.Options{Remember: 100})
		l := &load{B: b, rig: rig, random: rand.New(rand.NewPCG(1, 2))}
		for range 500 {
			l.members = append(l.members, rig.Join("Member"))
		}
		l.bot = rig.Launch(binary).Ready()
		return l
	}
	earlier, current := start(testenv.Earlier(b)), start(testenv.Build(b, "."))
	earlierStart, currentStart := earlier.cpu(), current.cpu()
	for i := 0; b.Loop(); i++ {
		earlier.times([]*standin.Interaction{earlier.classify(i)})
		current.times([]*standin.Interaction{current.classify(i)})
	}
	earlierTook, currentTook := earlier.cpu()-earlierStart, current.cpu()-currentStart
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(earlierTook/float64(b.N), "earlier-ms")
	b.ReportMetric(currentTook/float64(b.N), "ms")
	b.ReportMetric(earlierTook/currentTook, "x-earlier")
}

type load struct {
	*testing.B
	rig     *bottest.Rig
	bot     *bottest.Process
	members []standin.Seat
	random  *rand.Rand
}

// burst has every member ask at once. It reports how many are answered, and how many in time.
func (l *load) burst() {
	var asked []*standin.Interaction
	for i := range l.members {
		asked = append(asked, l.classify(i))
	}

	ctx, cancel := context.WithTimeout(l.Context(), time.Minute)
	defer cancel()
	var inTime, answered float64
	var lastAck, lastAnswer time.Duration
	for _, interaction := range asked {
		answer, _ := interaction.Wait(ctx) // One that never comes is missing from the counts.
		lastAck, lastAnswer = max(lastAck, answer.AckTime), max(lastAnswer, answer.TotalTime)
		if answer.Acknowledged && answer.AckTime <= 3*time.Second {
			inTime++
		}
		if len(answer.Attachments) > 0 {
			answered++
		}
	}
	l.ReportMetric(inTime, "acked-in-3s")
	l.ReportMetric(answered, "answered")
	l.ReportMetric(lastAck.Seconds(), "last-ack-s")
	l.ReportMetric(lastAnswer.Seconds(), "last-answer-s")
	l.ReportMetric(float64(l.rig.Discord.Counts().Requests[standin.Callback]), "callbacks")
}

func (l *load) sustained() {
	const perSecond, seconds = 50, 20
	var asked []*standin.Interaction
	start := time.Now()
	for i := range perSecond * seconds {
		time.Sleep(time.Until(start.Add(time.Duration(i) * time.Second / perSecond)))
		asked = append(asked, l.classify(i))
	}
	_, answered := l.times(asked)
	slices.Sort(answered)
	l.ReportMetric(answered[len(answered)/2], "median-ms")
	l.ReportMetric(answered[len(answered)*99/100], "p99-ms")
}

// besideSearches keeps every worker of /connect and /census busy meanwhile.
func (l *load) besideSearches() {
	var crowded []struct{ Rows []string }
	if err := json.Unmarshal(testenv.ReadShared(l, "data/connect/crowded.json"), &crowded); err != nil {
		l.Fatal(err)
	}
	ctx, stop := context.WithCancel(l.Context())
	var searchers sync.WaitGroup
	repeat := func(command string, arg standin.Arg, file string) {
		seat := l.rig.Join("Searcher")
		searchers.Go(func() {
			for ctx.Err() == nil {
				_, err := seat.Run(command, arg).WaitUntil(ctx, func(a standin.Answer) bool {
					_, done := a.File(file)
					return done && !slices.Contains(a.Buttons(), "Stop")
				})
				if err != nil && ctx.Err() == nil {
					l.Errorf("/%s: %v", command, err)
					return
				}
			}
		})
	}
	for i := range 3 {
		repeat("connect", standin.Attach("file", "board.txt", []byte(strings.Join(crowded[i].Rows, "\n"))), "solution.txt")
	}
	repeat("census", standin.Opt("width", 24), "census.png")
	l.sustained()
	stop()
	searchers.Wait()
	l.bot.Logged("command=/census outcome=ok")
	l.bot.Logged("command=/connect outcome=ok")
}

func (l *load) largestUploads() {
	const rows = 250_000
	var file bytes.Buffer
	for range rows {
		file.WriteString(l.row(chat.MaxUploadBytes/rows-1) + "\n")
	}
	var asked []*standin.Interaction
	for _, member := range l.members[:20] {
		asked = append(asked, member.Run("classify", standin.Attach("file", "patterns.txt", file.Bytes())))
	}
	acknowledged, answered := l.times(asked)
	l.ReportMetric(slices.Max(acknowledged), "last-ack-ms")
	l.ReportMetric(slices.Max(answered), "last-answer-ms")
}

// largestExports has ten members export more answers than an export holds, of characters that JSON may escape.
func (l *load) largestExports() {
	s := storetest.Open(l, l.rig.Config.DatabaseURL)
	terms := storetest.Publish(l, s, l.rig.Guild.ID, time.Now().Add(time.Hour))
	for i, member := range l.members[:10] {
		storetest.Answer(l, s, terms, member.User.ID, strings.Repeat([]string{"<", "<", "\x01"}[i%3], 256<<10), 66)
	}
	var asked []*standin.Interaction
	for _, member := range l.members[:10] {
		asked = append(asked, member.Run("me export"))
	}
	for _, interaction := range asked {
		if answer := l.rig.Wait(interaction); len(answer.Attachments) != 2 {
			l.Fatalf("not an export in two parts: %s", answer.Text())
		}
	}
}

func (l *load) longRun() {
	const batch = 100
	for done := batch; done <= 100_000; done += batch {
		var asked []*standin.Interaction
		for i := range batch {
			asked = append(asked, l.classify(done+i))
		}
		if l.times(asked); done%25_000 == 0 {
			l.ReportMetric(l.memory("VmRSS"), fmt.Sprintf("MiB-at-%03dk", done/1000))
		}
	}
}

func (l *load) classify(i int) *standin.Interaction {
	return l.members[i%len(l.members)].Run("classify", standin.Opt("rows", l.row(10+l.random.IntN(51))))
}

func (l *load) row(width int) string {
	cells := make([]byte, width)
	for i := range cells {
		cells[i] = ".#"[l.random.IntN(2)]
	}
	return string(cells)
}

// times waits for answers, which must each have a picture, and returns their milliseconds.
func (l *load) times(asked []*standin.Interaction) (acknowledged, answered []float64) {
	for _, interaction := range asked {
		answer := l.rig.Wait(interaction)
		if answer.Private() || len(answer.Attachments) == 0 {
			l.Fatalf("not a verdict: %s", answer.Text())
		}
		acknowledged = append(acknowledged, answer.AckTime.Seconds()*1000)
		answered = append(answered, answer.TotalTime.Seconds()*1000)
	}
	return acknowledged, answered
}

// memory reads one of Linux's figures for the bot's process, in MiB.
func (l *load) memory(name string) float64 {
	status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", l.bot.Pid))
	_, rest, _ := strings.Cut(string(status), name+":")
	var kibibytes float64
	if _, err := fmt.Sscan(rest, &kibibytes); err != nil {
		testenv.Missing(l, "Linux, to measure memory")
	}
	return kibibytes / 1024
}

// cpu returns the milliseconds of CPU time that the bot's process has used, which Linux counts in tens.
func (l *load) cpu() float64 {
	stat, _ := os.ReadFile(fmt.Sprintf("/proc/%d/stat", l.bot.Pid))
	_, rest, _ := strings.Cut(string(stat), ") ")
	fields := strings.Fields(rest)
	if len(fields) < 13 {
		testenv.Missing(l, "Linux, to measure CPU time")
	}
	var user, system float64
	if _, err := fmt.Sscan(fields[11]+" "+fields[12], &user, &system); err != nil {
		l.Fatal(err)
	}
	return 10 * (user + system)
}
