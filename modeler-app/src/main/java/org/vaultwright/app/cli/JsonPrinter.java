package org.vaultwright.app.cli;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.project.Project;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.plan.Step;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.run.update.StepMessage;

/** Prints what {@code --json} asks for. The records' components are its keys, which scripts rely on. */
final class JsonPrinter {
    private JsonPrinter() {}

    record Failed(boolean ok, String message, List<FindingPrinter.Entry> findings) {}

    /** What a step had to say, with the first of the rows that it is about. */
    record Said(
            String model,
            @Nullable String object,
            String step,
            String message,
            long count,
            List<String> columns,
            List<List<@Nullable String>> rows,
            String advice) {
        static Said of(Step step, StepMessage remark) {
            return new Said(
                    file(step.id().model()),
                    JsonPrinter.object(step),
                    step.title(),
                    remark.message(),
                    remark.count(),
                    remark.sample().columns(),
                    remark.sample().rows(),
                    remark.advice());
        }
    }

    static @Nullable String object(Step step) {
        CardId card = step.card();
        return card == null ? null : card.key().text();
    }

    /** A project's path, spelled alike on every system. */
    static String file(Path path) {
        return ModelPaths.between(Project.SETTINGS_FILE, path);
    }

    static void print(PrintWriter out, Record value) {
        try {
            out.println(new ObjectMapper().writerWithDefaultPrettyPrinter().writeValueAsString(value));
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }
}
