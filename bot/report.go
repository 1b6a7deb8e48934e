package bot

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/gridbot/gridbot/bot/internal/discord"
	"github.com/gridbot/gridbot/bot/internal/gateway"
	"github.com/gridbot/gridbot/internal/chat"
	"github.com/gridbot/gridbot/internal/english"
	"github.com/gridbot/gridbot/internal/mistake"
	"github.com/gridbot/gridbot/internal/queue"
	"github.com/gridbot/gridbot/internal/store"
)

// describe returns the name of an interaction's outcome for the operator, and an explanation for the member.
func describe(err error) (outcome, explanation string) {
	if err == nil {
		return "ok", ""
	}
	if message, ok := mistake.Message(err); ok {
		return "mistake", message
	}
	if busy, ok := errors.AsType[queue.BusyError](err); ok {
		if busy.Own > 0 {
			return "busy", fmt.Sprintf("You already have %d requests like this under way. "+
				"Let one finish, or press its Stop if it has one", busy.Own)
		}
		return "busy", fmt.Sprintf("Gridbot is busy, try again in %d s", busy.RetryAfter/time.Second)
	}
	if failed, ok := errors.AsType[discord.DownloadError](err); ok {
		return "download", fmt.Sprintf("I could not download %s: %s. Please send it again", failed.Name, failed.Reason)
	}
	switch {
	case errors.Is(err, store.ErrUnconfirmed):
		return "database", "Sorry, I lost my database while saving that, so it may have counted. Check in a minute"
	case errors.Is(err, errStopping):
		return "stopping", "Sorry, Gridbot is restarting and could not finish that. Please try again in a minute"
	case store.Unavailable(err):
		return "database", "Sorry, I cannot use my database just now, so that was not saved. " +
			"Please try again in a minute"
	case errors.Is(err, context.DeadlineExceeded):
		return "timeout", "Sorry, that took too long. Please try again"
	}
	return "error", "Sorry, something went wrong on my side. Please try again"
}

// errorReply is the private reply to any error.
func errorReply(err error) chat.Reply {
	_, explanation := describe(err)
	sentence := english.Sentence(english.Shorten(explanation, chat.MaxText/2-1))
	return chat.Reply{Text: chat.Escape(sentence), Private: true}
}

// record logs and counts an interaction. A mistake's message may quote an answer or a file, so it stays out.
func (b *bot) record(command string, req *chat.Request, err error, took time.Duration) {
	outcome, _ := describe(err)
	b.metrics.observe(command, outcome, took)
	level, attrs := slog.LevelInfo, []slog.Attr{
		slog.String("command", command),
		slog.String("outcome", outcome),
		slog.Int64("ms", took.Milliseconds()),
		slog.String("server", req.GuildID),
		slog.String("id", req.ID),
	}
	if isFault(outcome) {
		level, attrs = slog.LevelError, append(attrs, slog.String("error", err.Error()))
	}
	b.Log.LogAttrs(context.Background(), level, "interaction", attrs...)
}

// isFault reports whether an outcome is one for the operator to look into.
func isFault(outcome string) bool {
	return outcome != "ok" && outcome != "mistake" && outcome != "busy" && outcome != "stopping"
}

type metrics struct {
	registry   *prometheus.Registry
	commands   *prometheus.CounterVec
	latency    *prometheus.HistogramVec
	errors     prometheus.Counter
	slowWrites prometheus.Counter
}

func newMetrics(connection *gateway.Gateway, lanes lanes, database *store.Store) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewCounterFunc(prometheus.CounterOpts{
		Name: "gridbot_gateway_reconnects_total",
		Help: "Gateway connections lost, and attempts that failed.",
	}, func() float64 { return float64(connection.Reconnects()) })
	add.NewCounterFunc(prometheus.CounterOpts{
		Name: "gridbot_transactions_total",
		Help: "Database transactions begun.",
	}, func() float64 { return float64(database.Transactions()) })
	for name, lane := range lanes.byName {
		add.NewGaugeFunc(prometheus.GaugeOpts{
			Name:        "gridbot_queue_waiting",
			Help:        "Requests that wait for a worker.",
			ConstLabels: prometheus.Labels{"lane": name},
		}, func() float64 { return float64(lane.Waiting()) })
	}
	return &metrics{
		registry: registry,
		commands: add.NewCounterVec(prometheus.CounterOpts{
			Name: "gridbot_commands_total",
			Help: "Commands, buttons and forms answered.",
		}, []string{"command", "outcome"}),
		latency: add.NewHistogramVec(prometheus.HistogramOpts{
			Name: "gridbot_command_duration_seconds",
			Help: "Time from an interaction's arrival to its last reply.",
		}, []string{"command"}),
		errors: add.NewCounter(prometheus.CounterOpts{
			Name: "gridbot_errors_total",
			Help: "Interactions that failed through no fault of the member.",
		}),
		slowWrites: add.NewCounter(prometheus.CounterOpts{
			Name: "gridbot_slow_writes_total",
			Help: "Write transactions that held the database's lock for over 100 ms.",
		}),
	}
}

func (m *metrics) observe(command, outcome string, took time.Duration) {
	m.commands.WithLabelValues(command, outcome).Inc()
	m.latency.WithLabelValues(command).Observe(took.Seconds())
	if isFault(outcome) {
		m.errors.Inc()
	}
}

func (b *bot) reportSlowWrite(write store.SlowWrite) {
	b.metrics.slowWrites.Inc()
	b.Log.Warn("a slow write held up all others",
		"took", write.Took, "server", write.Server, "function", write.Function)
}

// serveMetrics serves /metrics and /healthz until stop is called.
func (b *bot) serveMetrics() (stop func(), err error) {
	listener, err := net.Listen("tcp", b.MetricsAddr)
	if err != nil {
		return nil, fmt.Errorf("METRICS_ADDR must be a free address, such as 127.0.0.1:9090: %w", err)
	}
	routes := http.NewServeMux()
	routes.Handle("GET /metrics", promhttp.HandlerFor(b.metrics.registry, promhttp.HandlerOpts{}))
	routes.HandleFunc("GET /healthz", func(w http.ResponseWriter, r *http.Request) {
		ctx, cancel := context.WithTimeout(r.Context(), 2*time.Second)
		defer cancel()
		switch {
		case b.gateway.ConnectedSince().IsZero():
			http.Error(w, "the gateway is not connected", http.StatusServiceUnavailable)
		case b.database.Ping(ctx) != nil:
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		case b.failedJobs.Load() > 0:
			http.Error(w, "a background job has failed", http.StatusServiceUnavailable)
		case b.commandIDs.Load() == nil:
			fmt.Fprintln(w, "ok, but the commands are not registered yet") // A restart would not fix that.
		default:
			fmt.Fprintln(w, "ok")
		}
	})
	server := &http.Server{Handler: routes, ReadHeaderTimeout: 5 * time.Second, IdleTimeout: time.Minute}
	go server.Serve(listener) //nolint:errcheck // It ends only when it is closed.
	b.Log.Info("serving /metrics and /healthz", "address", listener.Addr().String())
	return func() { _ = server.Close() }, nil
}
