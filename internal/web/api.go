package web

import (
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/slide/slide/internal/service"
)

// answer returns the handler of one of the service's routes.
func answer(api *service.Service, route service.Route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		out := &reply{w: w}
		request := service.Request{
			Route: route, Body: r.Body, Length: r.ContentLength, Result: out.result,
			Form: func(body io.Reader) (map[string][]byte, error) { return readForm(r.Header, body) },
		}
		if route.Streams && strings.Contains(r.Header.Get("Accept"), "text/event-stream") {
			request.Event = out.event
			request.Result = func(data service.Record) { out.event("result", data) }
		}
		if refusal := api.Answer(r.Context(), request); refusal != nil {
			out.fail(refusal)
		}
	}
}

// readForm keeps the parts in memory, where net/http would spill them to disk.
func readForm(header http.Header, body io.Reader) (map[string][]byte, error) {
	// A form with so many names has one that the service refuses, so the rest need not be read.
	const maxNames = 64
	parts, err := (&http.Request{Header: header, Body: io.NopCloser(body)}).MultipartReader()
	if err != nil {
		return nil, errors.New("the body is not a form; send image, reference and size as multipart/form-data")
	}
	form := map[string][]byte{}
	for len(form) < maxNames {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // a wrapped EOF is a form that was cut short
			break
		}
		if err == nil {
			form[part.FormName()], err = io.ReadAll(part)
		}
		if err != nil {
			return nil, fmt.Errorf("the form cannot be read (%w); send it again", err)
		}
	}
	return form, nil
}
