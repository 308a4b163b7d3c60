package org.vaultwright.core.run;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.resolved.ModelSql;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolver.Variables;
import org.vaultwright.core.sql.SqlCode;
import org.vaultwright.core.sql.SqlToken;

/**
 * Each piece of a model's SQL is one query or one expression, and calls nothing that acts. No piece that fails this
 * is ever shown to a database, not even to be compiled.
 */
public final class SqlCheck {
    private SqlCheck() {}

    public static List<Finding> of(ResolvedProject project, List<ResolvedModel> models) {
        Stream<Finding> inStatements = models.stream()
                .flatMap(model -> model.tables().stream())
                .flatMap(table -> table.card().options().afterCreate().stream()
                        .flatMap(engine -> engine.statements().stream()
                                .flatMap(statement -> variableIn(
                                        SqlCode.of(statement),
                                        table.place().at("afterCreate").at(engine.name()),
                                        "The 'afterCreate' of " + table.name())
                                        .stream())));
        Stream<Finding> inPieces = models.stream()
                .flatMap(model -> ModelSql.in(model).stream())
                .flatMap(piece -> faultOf(project, piece).stream());
        return Stream.concat(inPieces, inStatements).toList();
    }

    public static List<Finding> of(ResolvedProject project, ResolvedCard card) {
        return ModelSql.in(card).stream()
                .flatMap(piece -> faultOf(project, piece).stream())
                .toList();
    }

    /** Whether a text that a user has typed stays inside brackets, and calls nothing that acts. */
    public static boolean isHarmless(String sql, Connector engine) {
        SqlCode code = SqlCode.of(sql, engine.syntax());
        return code.escapeFromBrackets().or(() -> commandIn(code, engine)).isEmpty();
    }

    private static Optional<Finding> faultOf(ResolvedProject project, ModelSql piece) {
        Connector engine = piece.connection()
                .filter(connection -> piece.rowsOf()
                        .filter(source -> Connectors.needsExtraction(project, source))
                        .isEmpty())
                .flatMap(project::connection)
                .flatMap(connection -> Connectors.reaching(connection.engine()))
                .orElse(Connectors.DEFAULT);
        SqlCode code = SqlCode.of(piece.text(), engine.syntax());
        return (piece.text().indexOf('\0') >= 0 ? Optional.of("holds a NUL character") : code.escapeFromBrackets())
                .map(fault -> Finding.error(
                        "MO020",
                        piece.place(),
                        "%s %s. Write one query or one expression; only 'afterCreate' holds statements.",
                        piece.what(),
                        fault))
                .or(() -> commandIn(code, engine)
                        .map(command -> Finding.error(
                                "MO021",
                                piece.place(),
                                "%s uses %s, which can change something or reach outside the database, and a check or a preview must do neither. If it is needed, put it into a view of the database and read that.",
                                piece.what(),
                                command)))
                .or(() -> variableIn(code, piece.place(), piece.what()));
    }

    private static Optional<String> commandIn(SqlCode code, Connector engine) {
        for (int index = 0; index < code.tokens().size(); index++) {
            SqlToken token = code.at(index);
            if (token.kind() == SqlToken.Kind.QUOTED_NAME
                    && code.at(index - 1).is("&")
                    && code.at(index - 2).is("u")) {
                return Optional.of("a name in U&\"…\" that could spell any function");
            }
            if (token.isName()
                    && engine.commands()
                            .matcher(token.lowerCaseName() + (code.isCall(index) ? "(" : ""))
                            .matches()) {
                return Optional.of(token.lowerCaseName());
            }
        }
        return Optional.empty();
    }

    private static Optional<Finding> variableIn(SqlCode code, Place place, String what) {
        return Variables.firstIn(code.tokens().stream().map(SqlToken::text).collect(joining()))
                .map(variable -> Finding.error(
                        "MO022",
                        place,
                        "%s holds %s, and variables are never filled in inside SQL. Write the value itself. For those very characters, write '$' || '%s'.",
                        what,
                        variable,
                        variable.substring(1)));
    }
}
