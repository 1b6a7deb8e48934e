package cli

import (
	"cmp"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/spf13/cobra"
)

// healthCommand exists for the container's health check, which has no curl.
func healthCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "health",
		Short:   "Ask the bot at METRICS_ADDR whether it is healthy",
		Example: "  METRICS_ADDR=127.0.0.1:9090 gridbot health",
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			settings, err := loadSettings()
			if err != nil {
				return err
			}
			host, port, err := net.SplitHostPort(settings.get("METRICS_ADDR"))
			if err != nil {
				return fmt.Errorf("set METRICS_ADDR as the running bot has it, such as 127.0.0.1:9090: %w", err)
			}
			client := http.Client{Transport: &http.Transport{}, Timeout: 4 * time.Second}
			res, err := client.Get("http://" + net.JoinHostPort(cmp.Or(host, "127.0.0.1"), port) + "/healthz")
			if err != nil {
				return fmt.Errorf("the bot does not answer: %w", err)
			}
			defer res.Body.Close()
			answer, err := io.ReadAll(io.LimitReader(res.Body, 200))
			if err != nil || res.StatusCode != http.StatusOK {
				return fmt.Errorf("unhealthy: %s", cmp.Or(strings.TrimSpace(string(answer)), res.Status))
			}
			_, err = cmd.OutOrStdout().Write(answer)
			return err
		},
	}
}
