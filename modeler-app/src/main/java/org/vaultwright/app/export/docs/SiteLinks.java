package org.vaultwright.app.export.docs;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import org.vaultwright.app.diagram.ColourScheme;
import org.vaultwright.app.diagram.KindLook;
import org.vaultwright.codegen.export.FileNames;
import org.vaultwright.codegen.export.lineage.ColumnLineage;
import org.vaultwright.core.model.CardKind;
import org.vaultwright.core.model.Layer;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.resolved.CardId;
import org.vaultwright.core.resolved.Column;
import org.vaultwright.core.resolved.ResolvedCard;

/** The site's addresses, and the small pieces that point to them. All pages lie in one folder. */
final class SiteLinks {
    private final FileNames names = new FileNames();
    private final ColumnLineage lineage;

    SiteLinks(ColumnLineage lineage) {
        this.lineage = lineage;
    }

    String page(Path model) {
        return names.of(model) + ".html";
    }

    String picture(Path model, ColourScheme scheme) {
        return names.of(model) + "." + EnumSpelling.of(scheme) + ".svg";
    }

    String page(CardId card) {
        return names.of(card) + ".html";
    }

    /** The page of an SQL table that hasn't been built lists no column. */
    String address(Column.Origin column) {
        boolean isListed = !lineage.columns(lineage.card(column.card())).isEmpty();
        return page(column.card()) + (isListed ? "#" + anchor(column.column()) : "");
    }

    static String anchor(Name column) {
        return "column-"
                + URLEncoder.encode(column.folded(), StandardCharsets.UTF_8).replace('%', '-');
    }

    Html to(ResolvedCard card) {
        return Html.of(
                "<a class=\"chip\" href=\"%s\">%s%s</a>",
                page(card.id()), icon(card.card().cardKind()), card.name());
    }

    Html to(Column.Origin column) {
        ResolvedCard card = lineage.card(column.card());
        return Html.of(
                "<a class=\"chip\" href=\"%s\">%s<span><span class=\"muted\">%s.</span><wbr>%s</span></a>",
                address(column), icon(card.card().cardKind()), card.name(), column.column());
    }

    /** The stylesheet gives each kind its picture and its colour. */
    static Html icon(CardKind kind) {
        return Html.of(
                "<i class=\"icon %s\" title=\"%s\"></i>",
                EnumSpelling.of(kind), KindLook.of(kind).word());
    }

    static Html icon(Layer layer) {
        return Html.of("<i class=\"icon %s\"></i>", EnumSpelling.of(layer));
    }
}
