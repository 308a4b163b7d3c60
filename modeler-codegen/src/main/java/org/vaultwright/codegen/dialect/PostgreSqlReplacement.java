package org.vaultwright.codegen.dialect;

import java.util.ArrayList;
import java.util.List;
import org.vaultwright.codegen.sql.Sql;
import org.vaultwright.core.model.value.Name;

/** What it takes to replace a table or a view: the server drops none that a view reads, and grants go with what is dropped. */
record PostgreSqlReplacement(Dialect dialect) {
    /** The statements that leave {to}, which is new, as open as {from} and no more. Default privileges may have given more. */
    private static final String SAME_ACCESS = """
            array(
              select format('revoke all on %s from %s', {to}, case when g.grantee = 0 then 'public' else g.grantee::regrole::text end)
              from pg_default_acl, aclexplode(defaclacl) as g
              where defaclobjtype = 'r' and pg_get_userbyid(g.grantee) <> current_user and {from} is not null)
            || array(
              select format('grant %s on %s to %s', g.privilege_type, {to},
                case when g.grantee = 0 then 'public' else g.grantee::regrole::text end)
              from pg_class, aclexplode(relacl) as g where oid = {from})
            || array(
              select format('alter view %s set (%s)', {to}, setting)
              from pg_class, unnest(reloptions) as setting where oid = {from} and relkind = 'v')""";

    private static final String DROP_VIEWS = """
            -- Views that read it stand in the way: drop them, and note how to make them again.
            do $views$
            declare
              v record;
              remake text[] := array[]::text[];
            begin
              -- Two tables that are swapped side by side may share a view.
              perform pg_advisory_xact_lock(hashtext('vaultwright.views'));
              for v in
                with recursive reader(id, depth) as (
                  select to_regclass({relation})::oid, 0
                  union
                  select r.ev_class, depth + 1 from reader
                  join pg_depend d on d.refobjid = id and d.refclassid = 'pg_class'::regclass
                    and d.classid = 'pg_rewrite'::regclass
                  join pg_rewrite r on r.oid = d.objid and r.ev_class <> id)
                select id, id::regclass::text as name from reader where depth > 0 group by id order by max(depth) desc
              loop
                remake := array[format('create view %s as %s', v.name, pg_get_viewdef(v.id))]
                  || {access}
                  || array(
                    select format('comment on %s %s%s is %L', case when objsubid = 0 then 'view' else 'column' end,
                      v.name, '.' || quote_ident(attname), description)
                    from pg_description left join pg_attribute on attrelid = objoid and attnum = objsubid
                    where objoid = v.id and classoid = 'pg_class'::regclass)
                  || remake;
                execute 'drop view ' || v.name;
              end loop;
              perform set_config('vaultwright.views', remake::text, true);
            end $views$""";

    private static final String REMAKE_VIEWS = """
            -- A view that no longer fits is left to the step that defines it.
            do $views$
            declare
              remake text;
            begin
              foreach remake in array current_setting('vaultwright.views')::text[] loop
                begin
                  execute remake;
                exception
                  when insufficient_privilege then raise;
                  when syntax_error_or_access_rule_violation then null;
                end;
              end loop;
            end $views$""";

    private static final String COPY_ACCESS = """
            -- Whoever could read the old one can read the new, and nobody else.
            do $access$
            declare
              statement text;
            begin
              foreach statement in array {access}
              loop
                execute statement;
              end loop;
            end $access$""";

    /** Statements that drop or alter a relation, between those that drop its views and make them again. */
    List<String> aroundViews(String relation, List<String> statements) {
        List<String> all = new ArrayList<>();
        all.add(Sql.of(DROP_VIEWS)
                .with("relation", dialect.text(relation))
                .with("access", Sql.of(SAME_ACCESS).with("from", "v.id").with("to", "v.name"))
                .toString());
        all.addAll(statements);
        all.add(REMAKE_VIEWS);
        return all;
    }

    /** Puts what was built aside in the place of the relation with this name. {@code kind} is {@code table} or {@code view}. */
    List<String> takeOver(String kind, Name schema, Name aside, Name name) {
        return List.of(
                Sql.of(COPY_ACCESS)
                        .with(
                                "access",
                                Sql.of(SAME_ACCESS)
                                        .with("from", "to_regclass(" + dialect.text(dialect.table(schema, name)) + ")")
                                        .with("to", dialect.text(dialect.table(schema, aside))))
                        .toString(),
                "drop " + kind + " if exists " + dialect.table(schema, name),
                dialect.renameTable(schema, aside, name));
    }
}
