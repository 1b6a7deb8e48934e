package slice_test

import (
	"fmt"
	"strings"

	"github.com/gridbot/gridbot/internal/slice"
)

func Example() {
	colours := []string{"red", "blue", "red"}
	fmt.Println(slice.Join(slice.Map(colours, strings.ToUpper), ", "))
	fmt.Print(slice.Lines(slice.Indexes(colours, func(colour string) bool { return colour == "red" })))
	fmt.Println(slice.Differences(colours, []string{"red", "red", "red", "red"}))
	fmt.Println(slice.Toggle(slice.Toggle(colours, "blue"), "green"))
	// Output:
	// RED, BLUE, RED
	// 0
	// 2
	// [1]
	// [red red green]
}
