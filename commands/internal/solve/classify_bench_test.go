package solve

import (
	"strings"
	"testing"

	"github.com/gridbot/gridbot/internal/cache"
	"github.com/gridbot/gridbot/internal/chat"
)

// BenchmarkClassifyReply times the handler, from the option's text to the encoded picture.
func BenchmarkClassifyReply(b *testing.B) {
	for _, c := range []struct{ name, rows string }{
		{"short", "#.#.#.##"},
		{"other", "###.#....#.###"},
		{"tallest", "##...##.###.#"},
		{"widest", strings.Repeat("##.#..###.", 10_000)},
		{"sheet", "#.### ##.## ######## ###.#....#.### ####### ##...##.###.#"},
	} {
		b.Run(c.name, func(b *testing.B) {
			b.ReportAllocs()
			run, req := classifyCommands(nil, new(cache.Group))[0].Run, &chat.Request{Values: map[string]string{"rows": c.rows}}
			for b.Loop() {
				reply, err := run(b.Context(), req)
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(reply.Files[0].Data))/1024, "KiB/picture")
			}
		})
	}
}
