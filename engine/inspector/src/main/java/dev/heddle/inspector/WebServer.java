package dev.heddle.inspector;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.jr.ob.JSON;
import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.BindException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Serves the page's files to anyone, and data only to who has the token and asks from that page. */
final class WebServer implements AutoCloseable {
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript");
    private static final Pattern FILE = Pattern.compile("/([a-z]+\\.(html|css|js))");

    /** Another site can reach this server under a name of its own, but not under one of these. */
    private static final Pattern OWN_HOST = Pattern.compile("localhost|[0-9.]+|\\[[0-9a-f:.]+]");

    private static final String PAGE_POLICY =
            "default-src 'self'; img-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

    /** The report has its style and script inline, so it is kept apart from the page, and from the network. */
    private static final String REPORT_POLICY =
            "sandbox allow-scripts; default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; frame-ancestors 'self'";

    private final Api api;
    private final HttpServer server;
    private final ExecutorService threads =
            Executors.newFixedThreadPool(12, task -> new Thread(task, "heddle-inspector"));
    private final String token;
    private final String host;

    WebServer(InetSocketAddress address, Api api) throws IOException {
        this.api = api;
        byte[] secret = new byte[16];
        new SecureRandom().nextBytes(secret);
        token = HexFormat.of().formatHex(secret);
        try {
            server = HttpServer.create(address, 0);
        } catch (BindException taken) {
            throw new IOException(
                    "The inspector cannot listen on port " + address.getPort() + ". Give another, or 0 for a free one. "
                            + taken.getMessage(),
                    taken);
        }
        host = address.getAddress().isAnyLocalAddress()
                ? "localhost"
                : address.getHostString().toLowerCase(Locale.ROOT);
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    /** The token is in the fragment, which a browser sends to nobody. */
    URI address() {
        try {
            return new URI("http", null, host, server.getAddress().getPort(), "/", null, "token=" + token);
        } catch (URISyntaxException unfit) {
            throw new IllegalStateException(unfit);
        }
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            try {
                requireOwnPage(exchange.getRequestHeaders());
                answer(exchange, Request.of(exchange.getRequestMethod().equals("POST"), exchange.getRequestURI()));
            } catch (Refusal refusal) {
                sendJson(exchange, refusal.status, Map.of("error", String.valueOf(refusal.getMessage())));
            } catch (RuntimeException | InterruptedException | StackOverflowError thrown) {
                sendJson(exchange, 500, Map.of("error", thrown.toString()));
            }
        }
    }

    /** The port is not checked, since a tunnel may have another. */
    private void requireOwnPage(Headers headers) {
        String authority = String.valueOf(headers.getFirst("Host")).toLowerCase(Locale.ROOT);
        String name = authority.replaceFirst(":\\d+$", "");
        if (!name.equals(host) && !OWN_HOST.matcher(name).matches()) {
            throw new Refusal(
                    403, "The inspector does not answer under this host name. Open the address that it gave.");
        }
        String origin = headers.getFirst("Origin");
        if (origin != null && !origin.equalsIgnoreCase("http://" + authority)) {
            throw new Refusal(403, "The inspector answers only its own page.");
        }
    }

    private void answer(HttpExchange exchange, Request request) throws IOException, InterruptedException {
        Matcher file = FILE.matcher(request.path().equals("/") ? "/index.html" : request.path());
        if (file.matches()) {
            try (InputStream content = WebServer.class.getResourceAsStream(file.group(1))) {
                if (content == null) {
                    throw new Refusal(404, "There is no such file.");
                }
                send(exchange, 200, requireNonNull(TYPES.get(file.group(2))), PAGE_POLICY, content.readAllBytes());
            }
        } else if (request.path().equals("/report")) {
            // A frame cannot send a header.
            requireToken(request.text("token"));
            send(exchange, 200, "text/html", REPORT_POLICY, api.report().getBytes(StandardCharsets.UTF_8));
        } else {
            requireToken(String.valueOf(exchange.getRequestHeaders().getFirst("Authorization"))
                    .replaceFirst("^Bearer ", ""));
            sendJson(exchange, 200, api.answer(request));
        }
    }

    private void requireToken(String given) {
        if (!MessageDigest.isEqual(token.getBytes(StandardCharsets.UTF_8), given.getBytes(StandardCharsets.UTF_8))) {
            throw new Refusal(
                    401,
                    "The token is missing or out of date. Open the whole address that the program gave when it last started.");
        }
    }

    private static void sendJson(HttpExchange exchange, int status, Object value) throws IOException {
        send(
                exchange,
                status,
                "application/json",
                PAGE_POLICY,
                JSON.std.asString(value).getBytes(StandardCharsets.UTF_8));
    }

    private static void send(HttpExchange exchange, int status, String type, String policy, byte[] body)
            throws IOException {
        Headers headers = exchange.getResponseHeaders();
        headers.set("Content-Type", type + "; charset=utf-8");
        headers.set("Content-Security-Policy", policy);
        headers.set("X-Content-Type-Options", "nosniff");
        headers.set("Referrer-Policy", "same-origin");
        headers.set("Cache-Control", "no-store");
        boolean hasBody = !exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(status, hasBody ? body.length : -1);
        if (hasBody) {
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
