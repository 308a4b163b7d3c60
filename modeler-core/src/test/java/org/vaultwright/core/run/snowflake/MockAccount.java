package org.vaultwright.core.run.snowflake;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/** Just enough of the service's protocol, on loopback, for the real driver to sign in and run statements. */
final class MockAccount implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String SIGNED_IN = """
            {"success": true, "data": {"token": "t", "masterToken": "m", "masterValidityInSeconds": 14400,
              "sessionId": 1, "serverVersion": "9.0.0", "sessionInfo": {"databaseName": "ANALYTICS"},
              "parameters": [{"name": "AUTOCOMMIT", "value": true}, {"name": "TIMEZONE", "value": "UTC"},
                {"name": "CLIENT_TELEMETRY_ENABLED", "value": false}]}}""";

    final List<JsonNode> signIns = new CopyOnWriteArrayList<>();
    final List<String> statements = new CopyOnWriteArrayList<>();
    final List<String> paths = new CopyOnWriteArrayList<>();

    volatile UnaryOperator<String> answers = sql -> updated(0);
    volatile String signIn = SIGNED_IN;
    volatile Runnable onAbort = () -> {};

    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    private final ExecutorService threads = Executors.newCachedThreadPool();

    MockAccount() throws IOException {
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    int port() {
        return server.getAddress().getPort();
    }

    /** Each column is {@code name type precision scale}, and the rows are JSON. */
    static String rows(String rows, String... columns) {
        return result(0x1000, rows, columns);
    }

    static String updated(int count) {
        return result(0x3200, "[[\"" + count + "\"]]", "updated fixed 19 0");
    }

    static String error(String code, String message) {
        return "{\"success\": false, \"code\": \"%s\", \"message\": \"%s\", \"data\": {\"sqlState\": \"42000\", \"errorCode\": \"%s\", \"queryId\": \"q\"}}"
                .formatted(code, message, code);
    }

    private static String result(int statementType, String rows, String... columns) {
        String types = Stream.of(columns)
                .map(column ->
                        "{\"name\": \"%s\", \"type\": \"%s\", \"precision\": %s, \"scale\": %s, \"nullable\": true}"
                                .formatted((Object[]) column.split(" ")))
                .collect(joining(","));
        return """
                {"success": true, "data": {"queryId": "q", "queryResultFormat": "json", "statementTypeId": %s,
                  "parameters": [{"name": "DATE_OUTPUT_FORMAT", "value": "YYYY-MM-DD"}, {"name": "TIMEZONE", "value": "UTC"},
                    {"name": "TIMESTAMP_NTZ_OUTPUT_FORMAT", "value": "YYYY-MM-DD HH24:MI:SS.FF9"}],
                  "rowtype": [%s], "rowset": %s}}""".formatted(statementType, types, rows);
    }

    /** Has the driver put its upload into a local folder. */
    static String uploadTo(Path folder) {
        return """
                {"success": true, "data": {"command": "UPLOAD", "src_locations": ["/tmp/placeholder"], "parallel": 1,
                  "autoCompress": true, "overwrite": true, "sourceCompression": "auto_detect", "threshold": 209715200,
                  "stageInfo": {"locationType": "LOCAL_FS", "location": "%s", "creds": {}}}}""".formatted(folder.toString().replace('\\', '/'));
    }

    private void serve(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        paths.add(path);
        boolean zipped = "gzip".equals(exchange.getRequestHeaders().getFirst("Content-Encoding"));
        JsonNode request =
                JSON.readTree(zipped ? new GZIPInputStream(exchange.getRequestBody()) : exchange.getRequestBody());
        String answer = "{\"success\": true}";
        if (path.endsWith("/login-request")) {
            signIns.add(request.path("data"));
            answer = signIn;
        } else if (path.endsWith("/query-request")) {
            String sql = request.path("sqlText").asText();
            statements.add(sql);
            answer = sql.matches("commit|rollback|alter session.*") ? updated(0) : answers.apply(sql);
        } else if (path.endsWith("/abort-request")) {
            onAbort.run();
        }
        byte[] body = answer.getBytes(StandardCharsets.UTF_8);
        try (exchange) {
            exchange.sendResponseHeaders(200, body.length);
            exchange.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
