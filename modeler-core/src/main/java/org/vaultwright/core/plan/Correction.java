package org.vaultwright.core.plan;

import static java.util.Objects.requireNonNullElse;

import io.soabase.recordbuilder.core.RecordBuilder;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;

/** A change to the past of one Data Vault. The run that makes it also brings the later layers up to date. */
public sealed interface Correction {
    /** As {@code vw_corrections} names them. */
    enum Kind {
        UNDO,
        RESTATE,
        ERASE,
        LIFT
    }

    /** The vault's model file. */
    Path vault();

    Kind kind();

    /** As in "Undo to run 4". */
    default String title() {
        return StringUtils.capitalize(EnumSpelling.of(kind())) + " " + detail();
    }

    /** What it is about, for the record. It holds no business key. */
    String detail();

    /**
     * Returns the vault to how it was after a run.
     *
     * @param to 0 for before the first run; null for before the latest that changed rows
     * @param inEffect the runs whose rows the vault holds afterwards. It is filled in once the vault has been looked at.
     */
    record Undo(Path vault, @Nullable Long to, List<Long> inEffect) implements Correction {
        public Undo(Path vault, @Nullable Long to) {
            this(vault, to, List.of());
        }

        @Override
        public Kind kind() {
            return Kind.UNDO;
        }

        @Override
        public String detail() {
            return "to run " + to;
        }
    }

    /**
     * Makes the tables that a source feeds what its deliveries give.
     *
     * @param table the only one, with its hubs and links
     * @param from the first load date; null to go by what has changed
     * @param without the numbers of runs and the names of files whose deliveries are left out for good
     * @param backfillsUntil where only deliveries from before all stored rows are loaded: the first stored load date.
     *     It is filled in once the vault has been looked at.
     */
    @RecordBuilder
    record Restate(
            Path vault,
            Name source,
            @Nullable Name table,
            @Nullable Moment from,
            List<String> without,
            boolean dropMissing,
            @Nullable Moment backfillsUntil)
            implements Correction, CorrectionRestateBuilder.With {
        private static final Moment BEGINNING = new Moment(LocalDate.of(1, 1, 1).atStartOfDay());
        private static final Pattern ADVISED = Pattern.compile("vaultwright restate --source (\\w+)");

        public Restate(Path vault, Name source) {
            this(vault, source, null, null, List.of(), false, null);
        }

        /** The restatement that a message advises, if it advises one. */
        public static Optional<Restate> advisedIn(String message, Path vault) {
            return ADVISED.matcher(message)
                    .results()
                    .findFirst()
                    .map(found -> new Restate(vault, Name.of(found.group(1))));
        }

        /** Its first load date. With none given, that is before every delivery. */
        public Moment start() {
            return requireNonNullElse(from, BEGINNING);
        }

        @Override
        public Kind kind() {
            return Kind.RESTATE;
        }

        @Override
        public String detail() {
            return source
                    + (table == null ? "" : " for " + table)
                    + (from == null ? "" : " from " + from)
                    + (backfillsUntil == null ? "" : " before " + backfillsUntil)
                    + (without.isEmpty() ? "" : " without " + String.join(", ", without));
        }
    }

    /**
     * Blanks what describes some persons, for good, or with {@code lift} lets their new deliveries load again.
     *
     * @param keys each as the parts of its business key
     * @param hashKeys those of the keys, and of the ones that are merged with them. They are filled in once the vault
     *     has been looked at.
     */
    @RecordBuilder
    record Erase(
            Path vault,
            Name hub,
            List<List<String>> keys,
            MergedKeys merged,
            String reason,
            boolean lift,
            List<String> hashKeys)
            implements Correction, CorrectionEraseBuilder.With {
        /** What no erasure reaches. */
        public static final String REMAINS = """
        What remains:
          - the hash keys, which a guess of a business key can match
          - the source's own files and tables
          - backups, exports and copies of the databases
          - on a server, old row versions and statistics until it vacuums and analyzes, and its time travel""";

        /** What becomes of the keys that an identity map merges with these. */
        public enum MergedKeys {
            /** If there are any, the erasure is refused with a list of them. */
            ASK,
            ERASE,
            KEEP
        }

        public Erase(Path vault, Name hub, List<List<String>> keys) {
            this(vault, hub, keys, MergedKeys.ASK, "", false, List.of());
        }

        @Override
        public Kind kind() {
            return lift ? Kind.LIFT : Kind.ERASE;
        }

        @Override
        public String detail() {
            return hashKeys.size() + (hashKeys.size() == 1 ? " key of " : " keys of ") + hub;
        }
    }
}
