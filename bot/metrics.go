package bot

import (
	"context"
	"fmt"
	"net"
	"net/http"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promauto"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/gridbot/gridbot/bot/internal/gateway"
	"github.com/gridbot/gridbot/internal/store"
)

type metrics struct {
	registry   *prometheus.Registry
	commands   *prometheus.CounterVec
	latency    *prometheus.HistogramVec
	errors     prometheus.Counter
	slowWrites prometheus.Counter
}

func newMetrics(connection *gateway.Gateway, lanes lanes) *metrics {
	registry := prometheus.NewRegistry()
	registry.MustRegister(collectors.NewGoCollector())
	registry.MustRegister(collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	add := promauto.With(registry)
	add.NewCounterFunc(prometheus.CounterOpts{
		Name: "gridbot_gateway_reconnects_total",
		Help: "Gateway connections lost, and attempts that failed.",
	}, func() float64 { return float64(connection.Reconnects()) })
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
func (b *bot) serveMetrics(pingDatabase func(context.Context) error) (stop func(), err error) {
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
		case !b.gateway.Connected():
			http.Error(w, "the gateway is not connected", http.StatusServiceUnavailable)
		case pingDatabase(ctx) != nil:
			http.Error(w, "the database does not answer", http.StatusServiceUnavailable)
		case b.failedJobs.Load() > 0:
			http.Error(w, "a background job has failed", http.StatusServiceUnavailable)
		case !b.registered.Load():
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
