package org.vaultwright.core.run;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes a query's result as it arrives, so that no result has to fit in memory. */
public interface RowSink {
    /** Begins a result. */
    void columns(List<String> labels);

    void row(List<@Nullable String> values);

    /** Keeps the results that it is given. */
    final class Collecting implements RowSink {
        private final List<Rows> results = new ArrayList<>();

        @Override
        public void columns(List<String> labels) {
            results.add(new Rows(labels, new ArrayList<>()));
        }

        @Override
        public void row(List<@Nullable String> values) {
            results.get(results.size() - 1).rows().add(values);
        }

        public List<Rows> results() {
            return List.copyOf(results);
        }
    }
}
