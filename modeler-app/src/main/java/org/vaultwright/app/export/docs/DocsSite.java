package org.vaultwright.app.export.docs;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.Drawing;
import org.vaultwright.app.diagram.ModelCards;
import org.vaultwright.app.diagram.SvgWriter;
import org.vaultwright.codegen.export.Export;
import org.vaultwright.codegen.export.Template;
import org.vaultwright.codegen.export.lineage.ColumnLineage;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.PersonalColumns;
import org.vaultwright.core.resolved.PersonalData;
import org.vaultwright.core.resolved.ResolvedCard;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.ResolvedVault;

/** A static site about some models. It needs no server and no network. */
public final class DocsSite {
    private final ResolvedProject project;
    private final List<ResolvedModel> models;
    private final ColumnLineage lineage;
    private final SiteLinks links;
    private final String frame = Template.of(DocsSite.class, "page.html").toString();
    private final Export export = new Export();
    private final Map<Column.Origin, Name> persons = new HashMap<>();

    /** A page or a column, as the menu and the search know it. */
    private record Entry(String name, String icon, String address, String description, List<Entry> parts) {}

    private DocsSite(ResolvedProject project, List<ResolvedModel> models) {
        this.project = project;
        this.models = models;
        this.lineage = new ColumnLineage(project, models);
        this.links = new SiteLinks(lineage);
        for (ResolvedModel model : models) {
            for (PersonalColumns mark : model instanceof ResolvedVault vault
                    ? new PersonalData(vault).marks()
                    : List.<PersonalColumns>of()) {
                for (Column column : mark.columns()) {
                    persons.put(
                            new Column.Origin(mark.table().id(), column.name()),
                            mark.hub().name());
                    column.origins()
                            .forEach(origin -> persons.put(origin, mark.hub().name()));
                }
            }
        }
    }

    /** {@code models} must include all that they read. */
    public static Export of(ResolvedProject project, List<ResolvedModel> models) {
        return new DocsSite(project, models).build();
    }

    private Export build() {
        Html teasers = Html.all(models.stream().map(this::addModel));
        addPage(
                "index.html",
                "Overview",
                Html.of(
                        "<p class=\"above\">Overview</p><h1>%s</h1>%s<div class=\"teasers\">%s</div>",
                        title(),
                        Html.unlessEmpty(
                                "<p class=\"lead\">%s</p>",
                                project.project().settings().description()),
                        teasers));
        List<Entry> contents = models.stream().map(this::entry).toList();
        return export.add("assets/contents.js", "const contents = " + new ObjectMapper().valueToTree(contents) + ";")
                .add("assets/site.js", Template.of(DocsSite.class, "site.js").toString())
                .add(
                        "assets/site.css",
                        SiteStyles.css() + "\n\n"
                                + Template.of(DocsSite.class, "site.css").toString());
    }

    private Html addModel(ResolvedModel model) {
        Drawing drawing = Drawing.of(ModelCards.of(project, model.file()).orElseThrow());
        for (ColourScheme scheme : ColourScheme.values()) {
            export.add(links.picture(model.file(), scheme), SvgWriter.of(drawing, scheme));
        }
        ModelPage page = new ModelPage(model, drawing, links);
        addPage(links.page(model.file()), model.file(), page.body());
        model.cards()
                .forEach(card -> addPage(
                        links.page(card.id()), card.name(), new CardPage(card, lineage, links, persons).body()));
        return page.teaser();
    }

    private void addPage(String address, Object name, Html body) {
        export.add(
                address, Html.of(frame, name, title(), address, title(), body).markup());
    }

    private Entry entry(ResolvedModel model) {
        return new Entry(
                model.file().toString(),
                EnumSpelling.of(model.model().layer()),
                links.page(model.file()),
                model.model().description(),
                model.cards().stream().map(this::entry).toList());
    }

    private Entry entry(ResolvedCard card) {
        String icon = EnumSpelling.of(card.card().cardKind());
        List<Entry> columns = lineage.columns(card).stream()
                .map(column -> new Entry(
                        card.name() + "." + column.name(),
                        icon,
                        links.address(new Column.Origin(card.id(), column.name())),
                        column.description(),
                        List.of()))
                .toList();
        return new Entry(
                card.name().text(), icon, links.page(card.id()), card.card().description(), columns);
    }

    private String title() {
        String name = project.project().settings().name();
        return name.isBlank() ? String.valueOf(project.surroundings().root().getFileName()) : name;
    }
}
