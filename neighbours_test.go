package main

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/contest"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/puzzle/task"
	"github.com/gridbot/gridbot/internal/testenv"
)

var phaseTime = flag.Duration("phase", 10*time.Second, "how long BenchmarkNeighbours measures, quiet and then busy")

// BenchmarkNeighbours times one server's /submit and posts on the real binary: first alone, and then while another
// server repeats the worst that a command allows, without pause. Each case is one run: use -benchtime 1x.
func BenchmarkNeighbours(b *testing.B) {
	binary := testenv.Build(b, ".")
	for _, c := range []struct {
		name string
		// prepare returns what is repeated, by so many goroutines at once.
		prepare func(*club) func()
		atOnce  int
	}{
		{"publish", (*club).publishLargest, 1},
		{"edit", (*club).editLargest, 8},
		{"picture", (*club).addLargestPicture, 4},
		{"open", (*club).openLargest, 8},
		{"ask", (*club).askAboutLargest, 1},
		{"series", (*club).cancelSeries, 1},
		{"golf", (*club).playGolf, 1},
		{"submit", (*club).submitLargest, 8},
		{"export", (*club).exportLargest, 2},
		{"forget", (*club).forgetLargest, 1},
		{"practice", (*club).practise, 8},
		{"classify", (*club).classifyLargest, 3},
		{"census", (*club).takeCensus, 3},
		{"connect", (*club).connectCrowded, 3},
		{"find", (*club).findHardest, 3},
	} {
		b.Run(c.name, func(b *testing.B) {
			rig := bottest.New(b, bottest.Options{Remember: 1000})
			l := &load{B: b, rig: rig, random: rand.New(rand.NewPCG(1, 2))}
			quiet, busy := newClub(l), newClub(l)
			l.bot = rig.Launch(binary).Ready()
			defer l.bot.Finish() // A kill could cut an upload short.
			quiet.publish(quiet.draft(1))
			repeated := c.prepare(busy)
			submitAlone, postAlone := quiet.measure()

			var workers sync.WaitGroup
			for range c.atOnce {
				workers.Go(func() {
					for busy.ctx.Err() == nil {
						repeated()
					}
				})
			}
			defer workers.Wait()
			defer busy.stop()
			submit, post := quiet.measure()

			b.ReportMetric(median(submitAlone), "quiet-submit-ms")
			b.ReportMetric(median(submit)/median(submitAlone), "submit-ratio")
			b.ReportMetric(slices.Max(submit), "worst-submit-ms")
			b.ReportMetric(median(post)/median(postAlone), "post-ratio")
			b.ReportMetric(slices.Max(post), "worst-post-ms")
			b.ReportMetric(l.memory("VmHWM"), "peak-MiB")
			b.ReportMetric(float64(strings.Count(l.bot.Log.String(), "a slow write")), "slow-writes")
		})
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// A club is a server with a host. Its methods end their goroutine if they fail, or once the club is stopped.
type club struct {
	*load
	channel *standin.Channel
	host    standin.Seat
	ctx     context.Context
	stop    context.CancelFunc
}

func newClub(l *load) *club {
	c := &club{load: l, channel: l.rig.Discord.AddGuild("Club").AddChannel("general")}
	c.host = c.newHost()
	c.ctx, c.stop = context.WithTimeout(l.Context(), 5*time.Minute)
	l.Cleanup(c.stop)
	return c
}

func (c *club) newMember() standin.Seat { return c.channel.As(c.rig.Discord.AddUser("Member")) }

func (c *club) newHost() standin.Seat {
	host := c.newMember()
	c.channel.Guild.SetMember(host.User, standin.Member{Permissions: standin.ManageServer})
	return host
}

// wait returns an answer, which must hold a phrase.
func (c *club) wait(interaction *standin.Interaction, phrase string) standin.Answer {
	answer, err := interaction.WaitUntil(c.ctx, func(a standin.Answer) bool {
		return a.Settled() && !slices.Contains(a.Buttons(), "Stop")
	})
	if err != nil || !strings.Contains(answer.Text(), phrase) {
		c.fail("got %q and %v, want %q", answer.Text(), err, phrase)
	}
	return answer
}

func (c *club) fail(format string, args ...any) {
	if context.Cause(c.ctx) != context.Canceled { //nolint:errorlint // It is never wrapped.
		c.Errorf(format, args...)
	}
	runtime.Goexit()
}

// measure returns the milliseconds that answers to contest 1 take, and those from Publish to the post of a start.
func (c *club) measure() (submits, posts []float64) {
	end := time.Now().Add(*phaseTime)
	var poster sync.WaitGroup
	poster.Go(func() {
		for time.Now().Before(end) {
			time.Sleep(rand.N(250 * time.Millisecond)) // so as not to keep step with the bot's timers
			title := fmt.Sprint("Round ", rand.Int())
			preview := c.create("sprint", standin.Opt("title", title))
			began := time.Now()
			number := c.publish(preview)
			err := c.rig.Discord.WaitUntil(c.ctx, func() bool {
				return slices.ContainsFunc(c.channel.Posts(), func(post standin.Message) bool {
					return strings.Contains(post.Text(), title)
				})
			})
			if err != nil {
				c.fail("%s did not start: %v", title, err)
			}
			posts = append(posts, time.Since(began).Seconds()*1000)
			c.cancel(number)
		}
	})
	for ; time.Now().Before(end); time.Sleep(50 * time.Millisecond) {
		asked := c.newMember().Run("submit", standin.Opt("contest", "1"), standin.Opt("answer", "organ"))
		submits = append(submits, c.wait(asked, "Rejected").TotalTime.Seconds()*1000)
	}
	poster.Wait()
	return submits, posts
}

func (c *club) create(preset string, args ...standin.Arg) standin.Answer {
	return c.wait(c.host.Run("host create", append(args, standin.Opt("preset", preset))...), "review")
}

// draft returns the preview of so many written tasks, each with the same files.
func (c *club) draft(tasks int, files ...standin.Arg) (preview standin.Answer) {
	c.create("custom")
	for range tasks {
		preview = c.add(append(files, standin.Opt("answer", "piano"))...)
	}
	return preview
}

func (c *club) add(args ...standin.Arg) standin.Answer {
	texts := []standin.Arg{standin.Opt("title", "Keys"), standin.Opt("statement", "What has keys?")}
	return c.wait(c.host.Run("host add", append(texts, args...)...), "review")
}

// largestDraft has three tasks with the largest files, and then the longest answers for which there is room.
func (c *club) largestDraft() (preview standin.Answer) {
	noise := image.NewGray(image.Rect(0, 0, 1400, 1400)) // It is stored as nearly 2 MiB.
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	c.draft(3, asPicture(noise),
		standin.Attach("file", "input.txt", bytes.Repeat([]byte("<"), contest.MaxInputBytes)))
	for range 9 {
		preview = c.add(standin.Attach("answers", "answers.txt", bytes.Repeat([]byte("a | "), task.MaxAnswerBytes/4)))
	}
	return preview
}

func asPicture(picture image.Image) standin.Arg {
	var file bytes.Buffer
	_ = png.Encode(&file, picture) // A buffer takes any write.
	return standin.Attach("picture", "picture.png", file.Bytes())
}

var contestNumber = regexp.MustCompile(`is contest (\d+)`)

// publish returns the option that names the new contest.
func (c *club) publish(preview standin.Answer) standin.Arg {
	published := c.wait(c.host.Press(preview.Message, "Publish"), "Published")
	return standin.Opt("contest", contestNumber.FindStringSubmatch(published.Text())[1])
}

func (c *club) cancel(number standin.Arg) { c.wait(c.host.Run("host cancel", number), "Recorded") }

func (c *club) copy(number standin.Arg) standin.Answer {
	return c.wait(c.host.Run("host copy", number), "review")
}

func (c *club) publishLargest() func() {
	first := c.publish(c.largestDraft())
	c.cancel(first)
	return func() { c.cancel(c.publish(c.copy(first))) }
}

func (c *club) editLargest() func() {
	c.largestDraft()
	return func() {
		preview := c.wait(c.host.Run("host draft"), "review")
		c.wait(c.host.Press(preview.Message, "Edit"), "")
	}
}

// addLargestPicture sends a small file of the most pixels, each time as another host.
func (c *club) addLargestPicture() func() {
	picture := asPicture(image.NewNRGBA(image.Rect(0, 0, 5000, 5000)))
	return func() {
		other := *c
		other.host = c.newHost()
		other.draft(1, picture)
	}
}

// openLargest goes round more contests than the bot keeps in memory.
func (c *club) openLargest() func() {
	first := c.publish(c.largestDraft())
	c.cancel(first)
	var numbers []standin.Arg
	for range 8 {
		numbers = append(numbers, c.publish(c.copy(first)))
	}
	return func() {
		c.wait(c.newMember().Run("contest task", numbers[rand.N(len(numbers))], standin.Opt("task", 1)), "Keys")
	}
}

func (c *club) askAboutLargest() func() {
	c.wait(c.host.Run("host setup", standin.Opt("staff", c.channel.Guild.AddChannel("staff").MakePrivate().ID)), "")
	c.publish(c.largestDraft())
	return func() {
		c.wait(c.newMember().Run("contest ask", standin.Opt("task", 1), standin.Opt("question", "Why?")), "hosts")
	}
}

// hardest asks for as many hard tasks of the slowest puzzle as its option has room for.
func hardest(more ...standin.Arg) []standin.Arg {
	return append(more, standin.Opt("puzzles", strings.Repeat("classify,", 22)), standin.Opt("level", "hard"))
}

func (c *club) cancelSeries() func() {
	c.publish(c.create("sprint", hardest(standin.Opt("repeat", "daily"))...))
	number := 0
	return func() {
		number++
		c.cancel(standin.Opt("contest", fmt.Sprint(number)))
	}
}

func (c *club) playGolf() func() {
	return func() {
		number := c.publish(c.create("golf", hardest()...))
		for i := range 22 {
			c.wait(c.host.Run("contest task", number, standin.Opt("task", i+1)), "Par is")
		}
		c.cancel(number)
	}
}

// fillBudget returns a new member, who has sent a contest nearly all that one may.
func (c *club) fillBudget() standin.Seat {
	member := c.newMember()
	for i := range contest.MemberBudget/task.MaxAnswerBytes - 1 {
		answer := bytes.Repeat([]byte{'<', 'a' + byte(i)}, task.MaxAnswerBytes/2)
		c.wait(member.Run("submit", standin.Attach("file", "answer.txt", answer)), "Rejected")
	}
	return member
}

func (c *club) submitLargest() func() {
	c.publish(c.draft(1))
	return func() { c.fillBudget() }
}

func (c *club) exportLargest() func() {
	number := c.publish(c.draft(1))
	member := c.fillBudget()
	c.fillBudget()
	c.wait(c.host.Run("host end", number), "Recorded")
	return func() {
		c.wait(member.Run("me export"), "")
		c.wait(c.host.Run("host export", number), "")
	}
}

func (c *club) forgetLargest() func() {
	c.publish(c.draft(1))
	return func() {
		member := c.fillBudget()
		c.wait(member.Press(c.wait(member.Run("me forget"), "").Message, "Forget me"), "forgotten")
	}
}

func (c *club) practise() func() {
	return func() {
		c.wait(c.newMember().Run("practice", standin.Opt("puzzle", "classify"), standin.Opt("kind", "golf"),
			standin.Opt("level", "hard")), "fuse")
	}
}

func (c *club) classifyLargest() func() {
	const rows = 250_000
	var file bytes.Buffer
	for range rows {
		file.WriteString(c.row(chat.MaxUploadBytes/rows-1) + "\n")
	}
	return func() {
		c.wait(c.newMember().Run("classify", standin.Attach("file", "rows.txt", file.Bytes())), "250,000")
	}
}

func (c *club) takeCensus() func() {
	return func() { c.wait(c.newMember().Run("census", standin.Opt("width", 24)), "24") }
}

func (c *club) connectCrowded() func() {
	const side, pairs = 20, 25
	cells := bytes.Repeat([]byte("."), side*side)
	for i, cell := range c.random.Perm(len(cells))[:2*pairs] {
		cells[cell] = 'A' + byte(i/2)
	}
	board := bytes.Join(slices.Collect(slices.Chunk(cells, side)), []byte("\n"))
	return func() { c.search("connect", standin.Attach("file", "board.txt", board)) }
}

func (c *club) findHardest() func() {
	return func() { c.search("find", standin.Opt("rule", "C148K2R3"), standin.Opt("period", 13)) }
}

// search runs a command as a new member, and checks that it took long enough to be in the way.
func (c *club) search(command string, args ...standin.Arg) {
	if answer := c.wait(c.newMember().Run(command, args...), ""); answer.TotalTime < 200*time.Millisecond {
		c.fail("/%s answered at once: %s", command, answer.Text())
	}
}
