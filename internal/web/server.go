// Package web is the server of "slide serve": one embedded page, and package service over HTTP, for
// that page and any other client. openapi.json describes the API, and docs/web.md its limits and
// guards.
package web

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"path"
	"strings"
	"sync"
	"time"

	"github.com/slide/slide/internal/service"
)

const (
	readTime  = 30 * time.Second // for a request to arrive
	writeTime = 30 * time.Second // for an answer, or one event, to be taken
	graceTime = 5 * time.Second  // for the last answers, on shutdown
)

const apiPath = "/api/v1/"

// Server is an http.Handler for the page and the API.
type Server struct {
	hosts []string
	mux   *http.ServeMux
}

// New returns a Server that answers to some hosts, besides localhost and its own address. Each is
// a name or an address, with or without a scheme and a port.
func New(api *service.Service, hosts []string) (*Server, error) {
	names, err := hostnames(hosts)
	if err != nil {
		return nil, err
	}
	s := &Server{hosts: names, mux: http.NewServeMux()}
	s.mux.HandleFunc("/", notFound)
	s.handle(http.MethodGet, "/healthz", health)
	for _, route := range service.Routes() {
		s.handle(http.MethodPost, apiPath+route.Name, answer(api, route))
	}
	s.handleFiles()
	return s, nil
}

// handle routes one method of a path. The mux would refuse the others in plain text, where the API
// promises JSON.
func (s *Server) handle(method, pattern string, handler http.HandlerFunc) {
	s.mux.HandleFunc(method+" "+pattern, handler)
	s.mux.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		if isPreflight(r) {
			allowPreflight(w, method)
			return
		}
		w.Header().Set("Allow", method)
		refuse(w, http.StatusMethodNotAllowed, fmt.Sprintf("%s does not take %.20s; use %s", r.URL.Path, r.Method, method))
	})
}

func (s *Server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("X-Content-Type-Options", "nosniff")
	err := s.admit(w.Header(), r)
	switch {
	case err != nil:
		refuse(w, http.StatusForbidden, err.Error())
	case !strings.HasPrefix(r.URL.Path, "/") || path.Clean(r.URL.Path) != r.URL.Path: // the mux would redirect
		notFound(w, r)
	default:
		s.mux.ServeHTTP(w, r)
	}
}

func notFound(w http.ResponseWriter, r *http.Request) {
	refuse(w, http.StatusNotFound, fmt.Sprintf("there is nothing at %.80q; /api/v1/openapi.json lists the routes", r.URL.Path))
}

func health(w http.ResponseWriter, _ *http.Request) {
	sendJSON(w, http.StatusOK, service.Value(map[string]string{"status": "ok"}))
}

// Serve answers on a listener until ctx ends. Searches that are under way then stop and send the
// best they have, and Serve returns once those answers are out.
func (s *Server) Serve(ctx context.Context, l net.Listener) error {
	// Browsers open connections before they need them, and Shutdown would wait for those.
	var unused sync.Map
	server := &http.Server{
		Handler:     s,
		BaseContext: func(net.Listener) context.Context { return ctx },
		ConnState: func(c net.Conn, state http.ConnState) {
			if state == http.StateNew {
				unused.Store(c, nil)
			} else {
				unused.Delete(c)
			}
		},
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: readTime, WriteTimeout: writeTime, IdleTimeout: 2 * time.Minute,
		MaxHeaderBytes: 32 << 10,
	}
	ended := make(chan error, 1)
	go func() { ended <- server.Serve(l) }()
	select {
	case err := <-ended:
		return errors.Join(fmt.Errorf("the server stopped listening: %w", err), server.Close())
	case <-ctx.Done():
	}
	server.RegisterOnShutdown(func() {
		<-ended // once Serve has ended, no more connections arrive
		unused.Range(func(c, _ any) bool {
			_ = c.(net.Conn).Close() // it may have closed itself
			return true
		})
	})
	grace, cancel := context.WithTimeout(context.WithoutCancel(ctx), graceTime)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}
