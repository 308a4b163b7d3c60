package org.vaultwright.app.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;

/** What a command line ended with. */
record Outcome(int exit, String out, String err) {

    static Outcome of(Path working, boolean interactive, String... words) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int exit = Cli.run(new Terminal(new PrintWriter(out), new PrintWriter(err), interactive, working), words);
        return new Outcome(exit, out.toString().replace("\r\n", "\n"), err.toString());
    }

    JsonNode json() throws IOException {
        return new ObjectMapper().readTree(out);
    }
}
