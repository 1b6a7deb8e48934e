//go:build unix

package commands_test

import (
	"flag"
	"fmt"
	"io"
	"log/slog"
	"maps"
	"math/rand/v2"
	"net/http"
	"os"
	"regexp"
	"runtime"
	"runtime/metrics"
	"slices"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"text/tabwriter"
	"time"

	"github.com/gridbot/gridbot/commands"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/demo/bottest"
	"github.com/gridbot/gridbot/internal/demo/standin"
	"github.com/gridbot/gridbot/internal/store"
	"github.com/gridbot/gridbot/internal/store/storetest"
)

var onPostgres = flag.Bool("postgres", false, "run BenchmarkTable on TEST_DATABASE_URL, not on SQLite")

// BenchmarkTable plays each scene on a small input and a large one, and prints what each step costs.
// Use -benchtime 1x.
//
// A step lasts from the interaction until the bot is idle, so it includes the posts that it sends at once, and
// the stand-in's own work. The bot's timers add five transactions for each quarter of a second that it lasts.
func BenchmarkTable(b *testing.B) {
	for _, name := range slices.Sorted(maps.Keys(scenes())) {
		b.Run(name, func(b *testing.B) {
			playScene(b, name, false) // The first use of a font, say, is no cost of that step.
			small, large := playScene(b, name, false), playScene(b, name, true)
			out := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
			fmt.Fprintf(out, "\nsmall: CPU ms\ttx\tKiB\tlarge: CPU ms\ttx\tKiB\t  %s\n", strings.ToUpper(name))
			if len(small) != len(large) {
				b.Fatalf("%d steps on the small input, but %d on the large", len(small), len(large))
			}
			for i, step := range large {
				fmt.Fprintf(out, "%s\t%s\t  %s\n", small[i], step, step.name)
			}
			if err := out.Flush(); err != nil {
				b.Fatal(err)
			}
		})
	}
}

func TestTheTableHasEveryCommandAndAction(t *testing.T) {
	t.Parallel()
	var played sync.Map
	t.Cleanup(func() {
		missing := slices.DeleteFunc(declaredRoutes(commands.New(commands.Env{}).Commands, "/"), func(route string) bool {
			_, ok := played.Load(route)
			return ok
		})
		if len(missing) > 0 && !t.Failed() { // A scene that failed has not played all its steps.
			t.Errorf("no scene of BenchmarkTable has %q", missing)
		}
	})
	for name := range scenes() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, step := range playScene(t, name, false) {
				played.Store(step.route, true)
			}
		})
	}
}

// declaredRoutes names commands and their actions as the bot's log does.
func declaredRoutes(declared []chat.Command, prefix string) (routes []string) {
	for _, command := range declared {
		for _, action := range command.Actions {
			routes = append(routes, action.Name)
		}
		routes = append(routes, declaredRoutes(command.Subcommands, prefix+command.Name+" ")...)
		if command.Run != nil {
			routes = append(routes, prefix+command.Name)
		}
	}
	return routes
}

// A step is a row of the table, for one size of input.
type step struct {
	name, route         string
	cpu                 time.Duration
	transactions, bytes int
}

func (s step) String() string {
	if s.cpu == 0 {
		return "-\t-\t-"
	}
	return fmt.Sprintf("%.1f\t%d\t%.1f", s.cpu.Seconds()*1000, s.transactions, float64(s.bytes)/1024)
}

// A scene is a server in which members use the bot step by step, on a clock that stands still until it is moved.
type scene struct {
	*bottest.Rig
	t       testing.TB
	large   bool
	random  *rand.Rand
	store   *store.Store
	elapsed atomic.Int64
	// answered has the log's line for each interaction.
	answered chan string
	last     standin.Answer
	note     string // for the next step
	binary   string // once it is built
	untimed  bool
	steps    []step
}

func playScene(t testing.TB, name string, large bool) []step {
	_, timed := t.(*testing.B)
	s := &scene{t: t, large: large, untimed: !timed, random: rand.New(rand.NewPCG(28, 29)), answered: make(chan string, 1)}
	options := bottest.Options{Now: s.now}
	if *onPostgres {
		options.DatabaseURL = storetest.Postgres(t)
	}
	s.Rig = bottest.New(t, options)
	s.Config.MetricsAddr, s.Config.Log = "127.0.0.1:0", slog.New(slog.NewTextHandler(s, nil))
	s.Start()
	defer s.Stop()
	s.store = storetest.Open(t, s.Config.DatabaseURL)
	scenes()[name](s)
	return s.steps
}

// Write takes a line of the bot's log.
func (s *scene) Write(line []byte) (int, error) {
	if strings.Contains(string(line), "msg=interaction") {
		s.answered <- string(line)
	}
	return s.Log.Write(line)
}

func (s *scene) now() time.Time {
	return time.Date(2027, 1, 4, 12, 0, 0, 0, time.UTC).Add(time.Duration(s.elapsed.Load()))
}

func (s *scene) size(small, large int) int {
	if s.large {
		return large
	}
	return small
}

// about adds a note to the name of the next step.
func (s *scene) about(note string) *scene {
	s.note = note
	return s
}

// measure adds a step, and returns it.
func (s *scene) measure(name string, do func()) *step {
	added := step{name: strings.TrimSuffix(name+", "+s.note, ", ")}
	s.note = ""
	if s.untimed {
		do()
	} else {
		runtime.GC()
		s.WakeJobs() // so that what an earlier step left for them is no cost of this one
		waitUntilIdle()
		transactions, bytes, cpu := s.transactions(), s.Discord.Counts().Bytes, cpuTime()
		do()
		waitUntilIdle()
		added.cpu, added.bytes = cpuTime()-cpu, s.Discord.Counts().Bytes-bytes
		added.transactions = s.transactions() - transactions
	}
	s.steps = append(s.steps, added)
	return &s.steps[len(s.steps)-1]
}

// prepare repeats steps that are no rows of the table.
func (s *scene) prepare(times int, steps func(i int)) {
	untimed, rows := s.untimed, len(s.steps)
	s.untimed = true
	for i := range times {
		steps(i)
	}
	s.untimed, s.steps = untimed, s.steps[:rows]
}

func cpuTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // It fails only for a bad argument.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// waitUntilIdle returns once no other goroutine has been at work for three looks in a row.
func waitUntilIdle() {
	working := []metrics.Sample{
		{Name: "/sched/goroutines/running:goroutines"}, {Name: "/sched/goroutines/runnable:goroutines"},
	}
	for idle := 0; idle < 3; idle++ {
		time.Sleep(3 * time.Millisecond)
		metrics.Read(working)
		if working[0].Value.Uint64()+working[1].Value.Uint64() > 1 {
			idle = -1
		}
	}
}

// lineAfter returns what follows the last of a phrase, up to the end of its line.
func lineAfter(text, phrase string) string {
	rest, _, _ := strings.Cut(text[strings.LastIndex(text, phrase)+len(phrase):], "\n")
	return rest
}

func (s *scene) transactions() int {
	log := s.Log.String()
	if strings.LastIndex(log, "msg=stopping") > strings.LastIndex(log, " address=") {
		return 0 // as the next start will
	}
	response, err := http.Get("http://" + lineAfter(log, " address=") + "/metrics") //nolint:noctx // It is local.
	s.check(err)
	defer response.Body.Close()
	page, err := io.ReadAll(response.Body)
	s.check(err)
	count, err := strconv.ParseFloat(lineAfter(string(page), "\ngridbot_transactions_total "), 64)
	s.check(err)
	return int(count)
}

func (s *scene) check(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

var loggedSuccess = regexp.MustCompile(`command="?(.*?)"? outcome=ok`)

// interact is a step whose interaction must succeed.
func (s *scene) interact(label string, send func() *standin.Interaction) {
	s.t.Helper()
	var logged string
	added := s.measure(label, func() {
		interaction := send()
		s.check(interaction.Err())
		select {
		case logged = <-s.answered:
		case <-time.After(5 * time.Minute):
			s.t.Fatalf("the bot has not answered:\n%s", s.Log)
		}
		s.last = s.Wait(interaction)
	})
	route := loggedSuccess.FindStringSubmatch(logged)
	if route == nil {
		s.t.Fatalf("%s%s", logged, s.last.Text())
	}
	added.route, added.name = route[1], route[1]+added.name
}

func (s *scene) run(seat standin.Seat, command string, args ...standin.Arg) {
	s.t.Helper()
	s.interact("", func() *standin.Interaction { return seat.Run(command, args...) })
}

// fill submits the form that the last step opened.
func (s *scene) fill(seat standin.Seat, fields ...standin.Arg) {
	s.t.Helper()
	s.interact(" (form)", func() *standin.Interaction { return seat.Submit(s.last.Form, fields...) })
}

func (s *scene) suggest(seat standin.Seat, command, option, typed string) {
	s.measure("/"+command+", suggesting "+option, func() { s.Wait(seat.Suggest(command, standin.Opt(option, typed))) })
}

// press uses the latest button or menu that has an action. After a space, the action may name how its label begins.
// From a menu it picks the last entry.
func (s *scene) press(seat standin.Seat, control string) {
	s.t.Helper()
	var message standin.Message
	var found standin.Component
	s.Until("there is "+control, func() bool {
		message, found = s.find(seat, control)
		return found.CustomID != ""
	})
	s.interact(strings.TrimPrefix(control, chat.ParseCall(found.CustomID).Action), func() *standin.Interaction {
		if len(found.Options) > 0 {
			return seat.Pick(message, found.Options[len(found.Options)-1].Value)
		}
		return seat.Press(message, found.CustomID)
	})
}

func (s *scene) find(seat standin.Seat, control string) (standin.Message, standin.Component) {
	action, label, _ := strings.Cut(control, " ")
	messages := seat.Messages()
	if i := slices.IndexFunc(messages, func(m standin.Message) bool { return m.ID == s.last.ID }); i >= 0 {
		messages = append(messages, messages[i])
	}
	for _, message := range slices.Backward(messages) {
		for _, row := range message.Components {
			for _, c := range row.Components {
				if chat.ParseCall(c.CustomID).Action == action && strings.HasPrefix(c.Label, label) && !c.Disabled {
					return message, c
				}
			}
		}
	}
	return standin.Message{}, standin.Component{}
}

// pressIfLarge is for a button that only a large input has, such as the next page.
func (s *scene) pressIfLarge(seat standin.Seat, control string) {
	s.t.Helper()
	if s.large {
		s.press(seat, control)
		return
	}
	action, _, _ := strings.Cut(control, " ")
	s.steps = append(s.steps, step{route: action})
}

// pressRare presses a button that not even the large input has, as if the last answer had it.
func (s *scene) pressRare(seat standin.Seat, call chat.Call) {
	s.t.Helper()
	s.interact("", func() *standin.Interaction { return seat.Press(s.last.WithButton(call.ID()), call.ID()) })
}

func (s *scene) untilPosts(channel *standin.Channel, count int) {
	s.Until(fmt.Sprint("there are ", count, " posts"), func() bool { return len(channel.Posts()) >= count })
}

// await is a step that moves the clock, and ends with a new post that has a phrase.
func (s *scene) await(name string, wait time.Duration, phrase string) {
	s.t.Helper()
	count := func() (n int) {
		for _, post := range s.Channel.Posts() {
			if strings.Contains(post.Text(), phrase) {
				n++
			}
		}
		return n
	}
	before := count()
	s.measure("post: "+name, func() {
		s.elapsed.Add(int64(wait))
		s.Until("a post has "+phrase, func() bool { return count() > before })
	})
}
