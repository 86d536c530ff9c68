package pipe

import (
	"bufio"
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/slide/slide/internal/mem"
	"github.com/slide/slide/internal/service"
)

const (
	cancelRoute = "cancel"
	// maxLine has room for the largest request, and for what is round it.
	maxLine = service.MaxUpload + 4<<10
)

// eachLine passes on the lines that are not blank, until take refuses one. Of a line that is too long
// it passes the start.
func eachLine(in io.Reader, take func(line []byte, whole bool) bool) error {
	lines := bufio.NewReaderSize(in, 64<<10)
	for {
		var line []byte
		err := bufio.ErrBufferFull
		for errors.Is(err, bufio.ErrBufferFull) {
			var part []byte
			part, err = lines.ReadSlice('\n')
			if len(line) <= maxLine {
				line = append(line, part...)
			}
		}
		text := bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\ufeff")))
		refused := len(text) > 0 && !take(text, len(line) <= maxLine)
		if refused || errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

// message is a line of input.
type message struct {
	ID      json.RawMessage `json:"id"`
	Route   string          `json:"route"`
	Request json.RawMessage `json:"request"`
	Events  bool            `json:"events"`
	route   service.Route
}

var (
	routes = service.Routes()
	noID   = json.RawMessage("null")
)

// parse always returns a message with an id, to which a refusal can be addressed.
func parse(line []byte, whole bool) (*message, *service.Refusal) {
	m := &message{ID: slices.Clone(noID), Request: json.RawMessage("{}"), Events: true}
	bad := func(format string, args ...any) (*message, *service.Refusal) {
		return m, &service.Refusal{Cause: service.BadInput, Text: fmt.Sprintf(format, args...)}
	}
	if !whole {
		m.ID = leadingID(line)
		text := fmt.Sprintf("the line is longer than %s; send less", mem.Format(service.MaxUpload))
		return m, &service.Refusal{Cause: service.TooLarge, Text: text}
	}
	d := json.NewDecoder(bytes.NewReader(line))
	d.DisallowUnknownFields()
	err := d.Decode(m)
	if bytes.Equal(m.ID, noID) {
		m.ID = leadingID(line)
	}
	if !isID(m.ID) {
		m.ID = noID
		return bad("the id is neither a number nor a short string; give one such as 7")
	}
	if err != nil || d.InputOffset() < int64(len(line)) {
		if name, ok := strings.CutPrefix(fmt.Sprint(err), "json: unknown field "); ok {
			return bad("a line has no field %.40s; use id, route and events, and put the route's fields in request", name)
		}
		return bad(`the line is not one JSON request; send one such as {"id":7,"route":"solve","request":{"board":"1 2/0 3"}}`)
	}
	if i := slices.IndexFunc(routes, func(r service.Route) bool { return r.Name == m.Route }); i >= 0 {
		m.route = routes[i]
	} else if m.Route != cancelRoute {
		var names []string
		for _, r := range routes {
			names = append(names, r.Name)
		}
		return bad("route cannot be %.40q; use %s or %s", m.Route, strings.Join(names, ", "), cancelRoute)
	}
	return m, nil
}

func isID(value json.RawMessage) bool {
	return len(value) <= 256 && value[0] != '{' && value[0] != '[' && utf8.Valid(value)
}

// leadingID returns the id of a line that cannot be read, if that is its first field.
func leadingID(line []byte) (id json.RawMessage) {
	d := json.NewDecoder(bytes.NewReader(line))
	brace, _ := d.Token()
	if key, _ := d.Token(); brace != json.Delim('{') || key != "id" || d.Decode(&id) != nil || !isID(id) {
		return noID
	}
	return id
}

// ReadForm reads a picture request, whose files are in base64.
func ReadForm(body io.Reader) (map[string][]byte, error) {
	var fields map[string]string
	if err := json.NewDecoder(body).Decode(&fields); err != nil {
		return nil, fmt.Errorf("the request cannot be read (%w); give each field as a string, and the pictures in base64", err)
	}
	form := map[string][]byte{}
	for name, text := range fields {
		var err error
		form[name] = []byte(text)
		if name == "image" || name == "reference" {
			form[name], err = base64.StdEncoding.DecodeString(text)
		}
		if err != nil {
			return nil, fmt.Errorf("%s is not in base64; encode the file's bytes", name)
		}
	}
	return form, nil
}
