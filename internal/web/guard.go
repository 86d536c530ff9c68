package web

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// admit refuses requests that another site's page could have made. Such a page can reach loopback
// under its own name, by having that resolve here, which Host shows; or by our address, which Origin
// shows. A page from an allowed host gets the headers that let it read the reply.
func (s *Server) admit(reply http.Header, r *http.Request) error {
	if name := (&url.URL{Host: r.Host}).Hostname(); !s.allowed(name) && !isOwn(name, r) {
		return fmt.Errorf("this server does not answer to the name %.80q; use localhost, or start it with --allow-host", name)
	}
	if len(s.hosts) > 0 {
		reply.Set("Vary", "Origin")
	}
	origin := r.Header.Get("Origin")
	if origin == "" {
		return nil
	}
	u, err := url.Parse(origin)
	switch {
	case err == nil && s.allowed(u.Hostname()):
		reply.Set("Access-Control-Allow-Origin", origin)
		reply.Set("Access-Control-Expose-Headers", "Retry-After")
	case err != nil || u.Host == "" || !strings.EqualFold(u.Host, r.Host):
		return fmt.Errorf("pages from %.80q may not use this server; open its own page, or start it with --allow-host", origin)
	}
	return nil
}

func (s *Server) allowed(name string) bool { return slices.Contains(s.hosts, strings.ToLower(name)) }

// hostnames reduces allowed hosts to their names in lower case. It refuses one that no request
// could match.
func hostnames(hosts []string) (names []string, err error) {
	for _, host := range hosts {
		address := strings.ToLower(strings.TrimSpace(host))
		if address == "" {
			continue
		}
		if _, err := netip.ParseAddr(address); err == nil { // as a URL, a bare IPv6 address would seem to have a port
			names = append(names, address)
			continue
		}
		if !strings.Contains(address, "://") {
			address = "//" + address
		}
		u, err := url.Parse(address)
		if err != nil || u.Hostname() == "" || strings.Contains(u.Host, "*") || strings.Trim(u.Path, "/") != "" {
			return nil, fmt.Errorf("--allow-host cannot be %q; give each name in full and with no path, such as puzzles.example", host)
		}
		names = append(names, u.Hostname())
	}
	return names, nil
}

// isOwn reports whether a name is loopback's, or the address that a request came to.
func isOwn(name string, r *http.Request) bool {
	ip, err := netip.ParseAddr(name)
	if err != nil {
		return strings.EqualFold(name, "localhost")
	}
	local, ok := r.Context().Value(http.LocalAddrContextKey).(*net.TCPAddr)
	return ip.IsLoopback() || ok && local.AddrPort().Addr().Unmap().WithZone("") == ip.Unmap().WithZone("")
}

// isPreflight reports whether a browser is asking if another site's page may make a request.
func isPreflight(r *http.Request) bool {
	return r.Method == http.MethodOptions && r.Header.Get("Origin") != "" && r.Header.Get("Access-Control-Request-Method") != ""
}

// allowPreflight answers a preflight request that has been admitted.
func allowPreflight(w http.ResponseWriter, method string) {
	h := w.Header()
	h.Set("Access-Control-Allow-Methods", method)
	h.Set("Access-Control-Allow-Headers", "Accept, Content-Type")
	h.Set("Access-Control-Max-Age", "600")
	w.WriteHeader(http.StatusNoContent)
}
