package org.vaultwright.app.designer.inspector.page;

import static java.util.function.Predicate.not;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.core.edit.Renames;
import org.vaultwright.core.model.Card;
import org.vaultwright.core.model.Hub;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.Link;
import org.vaultwright.core.model.Satellite;
import org.vaultwright.core.model.Source;
import org.vaultwright.core.model.SourceCalendar;
import org.vaultwright.core.model.value.ModelPaths;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.model.value.TypedColumn;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedSource;
import org.vaultwright.core.resolved.TableLists;

/** What one model file may refer to, as the project stands now. */
public record ReferableNames(ProjectSession session, Path file) {
    /** The cards of a kind, in this model and those that it reads, whether they resolve or not. */
    public <C extends Card> List<C> cards(Class<C> kind) {
        return Stream.concat(session.project().model(file).stream(), upstream().map(ResolvedModel::model))
                .flatMap(model -> model.cards().stream())
                .filter(kind::isInstance)
                .map(kind::cast)
                .toList();
    }

    public <C extends Card> Optional<C> card(Class<C> kind, @Nullable Name name) {
        return Named.find(cards(kind), name);
    }

    public List<Name> names(Class<? extends Card> kind) {
        return Named.names(cards(kind));
    }

    public List<Name> hubsAndLinks() {
        return Stream.concat(names(Hub.class).stream(), names(Link.class).stream())
                .toList();
    }

    public List<Satellite> satellitesOf(@Nullable Name parent) {
        return cards(Satellite.class).stream()
                .filter(satellite -> parent == null || parent.equals(satellite.parent()))
                .toList();
    }

    /** The tables and source queries of this model and of those that it reads. */
    public List<ResolvedCard> tables() {
        return models().flatMap(model -> model.cards().stream())
                .filter(not(ResolvedSource.class::isInstance))
                .toList();
    }

    public <T extends ResolvedCard> Optional<T> table(Class<T> kind, @Nullable Name name) {
        return Named.find(TableLists.ofType(kind, tables()), name);
    }

    public List<Name> columnsOf(@Nullable Name table) {
        return Named.find(tables(), table)
                .map(found -> Named.names(found.columns()))
                .orElse(List.of());
    }

    /** Each column of these tables as {@code table.column}, hashes aside. */
    public List<Name> qualifiedColumns(List<Name> names) {
        List<ResolvedCard> tables = tables();
        return names.stream()
                .flatMap(name -> Named.find(tables, name).stream())
                .flatMap(table -> table.columns().stream()
                        .filter(not(Column::isHash))
                        .map(column -> table.name().plus("." + column.name())))
                .toList();
    }

    /** What a look at the source has found, and what it declares or derives. */
    public List<TypedColumn> sourceColumns(@Nullable Name name) {
        Map<Name, TypedColumn> columns = new LinkedHashMap<>();
        card(Source.class, name).ifPresent(source -> {
            discoveredColumns(source).forEach(column -> columns.put(column.name(), column));
            source.typedColumns().forEach(column -> columns.put(column.name(), column));
            source.derived()
                    .forEach(column -> columns.put(column.name(), TypedColumn.of(column.name(), column.type())));
        });
        return List.copyOf(columns.values());
    }

    List<TypedColumn> discoveredColumns(Source source) {
        return session.resolved().surroundings().discovered().getOrDefault(CardId.of(file, source), List.of());
    }

    public List<Name> sourceColumnNames(@Nullable Name source) {
        return Named.names(sourceColumns(source));
    }

    public List<Name> endsOf(@Nullable Name link) {
        return card(Link.class, link).map(found -> Named.names(found.ends())).orElse(List.of());
    }

    public List<Name> connections() {
        return Named.names(session.project().settings().connections());
    }

    public List<SourceCalendar> calendars() {
        return session.project().settings().calendars();
    }

    /** The paths by which this file names the models of some layers. */
    public List<String> files(Layer... layers) {
        return session.project().files().stream()
                .filter(each -> List.of(layers).contains(each.model().layer()))
                .map(each -> ModelPaths.between(file, each.path()))
                .toList();
    }

    /** The name of a table's column, which every reference to it follows. */
    public SettingAccess<Name> columnName(SettingAccess<? extends Card> table, SettingAccess<Name> name) {
        return name.writtenBy(to -> session.edit(
                "Rename " + name.get(),
                project -> Renames.attribute(
                        project, session.saved().project(), file, table.get().name(), name.get(), to)));
    }

    Optional<ModelCards> modelCards() {
        return ModelCards.of(session.resolved(), file);
    }

    Stream<ResolvedModel> upstream() {
        return session.resolved().model(file).stream().flatMap(model -> model.upstream().stream());
    }

    private Stream<ResolvedModel> models() {
        return Stream.concat(session.resolved().model(file).stream(), upstream());
    }
}
