package chat

// Discord's limits on a message, in characters or items.
const (
	MaxText     = 2000
	MaxCardText = 4096
	MaxFiles    = 10
	MaxChoices  = 25
)

// A Reply is a message, or a form to open. It pings nobody. Should its text
// not fit, it is cut and the whole is attached.
type Reply struct {
	// Text is markdown. Users' own text goes in through [Escape], [Code] or [Block].
	Text  string
	Card  *Card
	Files []File
	// Buttons holds up to five rows of five, or four rows with a Menu.
	Buttons [][]Button
	Menu    *Menu

	// Private shows this reply to the asker alone, whatever the request was.
	Private bool
	// Update replaces the message that held the button or the menu.
	Update bool
	// ButtonsOnly, with Update, changes the buttons and the menu and leaves the rest.
	ButtonsOnly bool
	// Silent answers a press, and sends and changes nothing.
	Silent bool
	// Form opens a form. Nothing else is sent.
	Form *Form
}

// A Card is an embed: room for longer text, under a title.
type Card struct {
	Title string
	// Text is markdown.
	Text   string
	Footer string
	// Picture names one of the reply's files, to show inside the card.
	Picture string
}

// A File is an attachment. A picture has Alt text.
type File struct {
	Name string
	Data []byte
	Alt  string
}

// A Button makes a call when pressed. The calls in one message must differ.
type Button struct {
	Label    string
	Call     Call
	Primary  bool
	Danger   bool
	Disabled bool
}

// A Menu makes a call with the value that was picked.
type Menu struct {
	Placeholder string
	Call        Call
	Choices     []Choice
}
