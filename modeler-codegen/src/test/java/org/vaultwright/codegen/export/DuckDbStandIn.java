package org.vaultwright.codegen.export;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;

/** Stands in for the {@code duckdb} program: runs its standard input on the embedded engine, and on nothing of ours. */
public final class DuckDbStandIn {
    private DuckDbStandIn() {}

    public static void main(String[] arguments) throws IOException {
        String script = new String(System.in.readAllBytes(), StandardCharsets.UTF_8);
        try (Connection session = DriverManager.getConnection("jdbc:duckdb:" + arguments[arguments.length - 1]);
                Statement statement = session.createStatement()) {
            statement.execute(script);
        } catch (SQLException e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }
}
