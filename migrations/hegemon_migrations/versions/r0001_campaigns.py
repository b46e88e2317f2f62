"""Every table of the first release."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "deletions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_deletions"),
    )
    op.create_table(
        "heartbeats",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("served_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_heartbeats"),
    )
    op.create_table(
        "names",
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", "guild_id", "name", name="pk_names"),
    )
    op.create_table(
        "preferences",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("warning", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=True),
        sa.Column("zone", sa.Text(), nullable=False),
        sa.Column("quiet_from", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=True),
        sa.Column("quiet_until", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("reports", sa.Boolean(), nullable=False),
        sa.Column("colours", sa.Text(), nullable=False),
        sa.Column("text_only", sa.Boolean(), nullable=False),
        sa.Column("sound", sa.Boolean(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_preferences"),
    )
    op.create_table(
        "rulesets",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name="pk_rulesets"),
    )
    op.create_table(
        "servers",
        sa.Column("guild_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("bot_id", sa.BigInteger(), nullable=False),
        sa.Column("removed", sa.Boolean(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_servers"),
    )
    op.create_index("ix_servers_due_at", "servers", ["due_at"], unique=False)
    op.create_table(
        "shelves",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("rules", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_shelves"),
    )
    op.create_table(
        "trials",
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("filename", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name="pk_trials"),
    )
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("guild_id", sa.BigInteger(), nullable=True),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("host_id", sa.BigInteger(), nullable=False),
        sa.Column("card_id", sa.BigInteger(), nullable=True),
        sa.Column("ruleset", sa.Text(), nullable=False),
        sa.Column("nations", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("last_turn", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("fog", sa.Text(), nullable=False),
        sa.Column("skill", sa.Text(), nullable=False),
        sa.Column("land", sa.Text(), nullable=False),
        sa.Column("side", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("teams", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("schedule", sa.Text(), nullable=False),
        sa.Column("early", sa.Boolean(), nullable=False),
        sa.Column("phase", sa.Text(), nullable=False),
        sa.Column("pause", sa.Text(), nullable=True),
        sa.Column("revision", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("leap", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("turn", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("secret", sa.LargeBinary(), nullable=True),
        sa.Column("started_at", sa.DateTime(), nullable=True),
        sa.Column("opened_at", sa.DateTime(), nullable=True),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.Column("starts_at", sa.DateTime(), nullable=True),
        sa.Column("role_id", sa.BigInteger(), nullable=True),
        sa.Column("off", sa.Text(), nullable=False),
        sa.Column("imported", sa.Boolean(), nullable=False),
        sa.Column("hot_seat", sa.Boolean(), nullable=False),
        sa.Column("deadline", sa.DateTime(), nullable=True),
        sa.Column("extended", sa.Boolean(), nullable=False),
        sa.Column("graces", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("seconds_left", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=True),
        sa.Column("resumes_at", sa.DateTime(), nullable=True),
        sa.Column("lease", sa.Text(), nullable=True),
        sa.Column("lease_until", sa.DateTime(), nullable=True),
        sa.Column("overdue", sa.Boolean(), nullable=False),
        sa.Column("battle", sa.LargeBinary(), nullable=True),
        sa.Column("strikes", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["ruleset"], ["rulesets.digest"], name="fk_campaigns_ruleset"),
        sa.PrimaryKeyConstraint("id", name="pk_campaigns"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_campaigns_channel_id", "campaigns", ["channel_id"], unique=False)
    op.create_index("ix_campaigns_deadline", "campaigns", ["deadline"], unique=False)
    op.create_index("ix_campaigns_guild_id", "campaigns", ["guild_id"], unique=False)
    op.create_index("ix_campaigns_host_id", "campaigns", ["host_id"], unique=False)
    op.create_index("ix_campaigns_lease_until", "campaigns", ["lease_until"], unique=False)
    op.create_index("ix_campaigns_resumes_at", "campaigns", ["resumes_at"], unique=False)
    op.create_index("ix_campaigns_starts_at", "campaigns", ["starts_at"], unique=False)
    op.create_index(
        "one_campaign_a_channel",
        "campaigns",
        ["channel_id"],
        unique=True,
        sqlite_where=sa.text("phase != 'ended'"),
        postgresql_where=sa.text("phase != 'ended'"),
    )
    op.create_table(
        "awards",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("feat", sa.Text(), nullable=False),
        sa.Column("nation", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_awards_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", "feat", name="pk_awards"),
    )
    op.create_table(
        "chronicles",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("edition", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_chronicles_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", "part", name="pk_chronicles"),
    )
    op.create_table(
        "dealings",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("nation", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("other", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("blocked", sa.Boolean(), nullable=False),
        sa.Column("sketch", sa.LargeBinary(), nullable=True),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("answered", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("answers", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_dealings_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", "nation", "other", name="pk_dealings"),
    )
    op.create_table(
        "directs",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("nation", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("mark", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("tried_at", sa.DateTime(), nullable=True),
        sa.Column("tries", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("refused", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_directs_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_directs"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_directs_campaign_id", "directs", ["campaign_id"], unique=False)
    op.create_index("ix_directs_due_at", "directs", ["due_at"], unique=False)
    op.create_index("ix_directs_user_id", "directs", ["user_id"], unique=False)
    op.create_table(
        "edicts",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_edicts_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_edicts"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_edicts_campaign_id", "edicts", ["campaign_id"], unique=False)
    op.create_table(
        "endings",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_endings_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", name="pk_endings"),
    )
    op.create_table(
        "followers",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("nation", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("until", sa.DateTime(), nullable=True),
        sa.Column("civilization", sa.Text(), nullable=False),
        sa.Column("biome", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("ticket", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("seen", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("seen_before", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("visit", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("visited_in", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_followers_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_followers"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_followers_campaign_id", "followers", ["campaign_id"], unique=False)
    op.create_index("ix_followers_until", "followers", ["until"], unique=False)
    op.create_index("ix_followers_user_id", "followers", ["user_id"], unique=False)
    op.create_table(
        "insiders",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("nation", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("fallen", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_insiders_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", "user_id", "nation", name="pk_insiders"),
    )
    op.create_index("ix_insiders_user_id", "insiders", ["user_id"], unique=False)
    op.create_table(
        "letters",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("sender", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("author_id", sa.BigInteger(), nullable=True),
        sa.Column("receiver", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("turn", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("delivered", sa.Boolean(), nullable=False),
        sa.Column("kept", sa.Boolean(), nullable=False),
        sa.Column("unread", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_letters_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_letters"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_letters_author_id", "letters", ["author_id"], unique=False)
    op.create_index("ix_letters_campaign_id_receiver", "letters", ["campaign_id", "receiver"], unique=False)
    op.create_table(
        "notices",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("turn", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_notices_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_notices"),
    )
    op.create_index("ix_notices_campaign_id", "notices", ["campaign_id"], unique=False)
    op.create_table(
        "orders",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("revision", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("nation", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_orders_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", "revision", "nation", name="pk_orders"),
    )
    op.create_table(
        "outbox",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("calls_host", sa.Boolean(), nullable=False),
        sa.Column("mentions", sa.Text(), nullable=False),
        sa.Column("subject", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=True),
        sa.Column("mark", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("queued_at", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("tried_at", sa.DateTime(), nullable=True),
        sa.Column("sender", sa.Text(), nullable=True),
        sa.Column("tries", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_outbox_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_outbox"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_outbox_campaign_id", "outbox", ["campaign_id"], unique=False)
    op.create_table(
        "petitions",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("declined", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_petitions_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", "user_id", name="pk_petitions"),
    )
    op.create_index("ix_petitions_user_id", "petitions", ["user_id"], unique=False)
    op.create_table(
        "reminder_plans",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("deadline", sa.DateTime(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_reminder_plans_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", name="pk_reminder_plans"),
    )
    op.create_index("ix_reminder_plans_due_at", "reminder_plans", ["due_at"], unique=False)
    op.create_table(
        "results",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("nation", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("part", sa.Text(), nullable=False),
        sa.Column("place", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("won", sa.Boolean(), nullable=False),
        sa.Column("mu", sa.Float(), nullable=True),
        sa.Column("sigma", sa.Float(), nullable=True),
        sa.Column("gain", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_results_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_results"),
        sa.UniqueConstraint("campaign_id", "user_id", name="uq_results_campaign_id_user_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_results_user_id", "results", ["user_id"], unique=False)
    op.create_table(
        "saves",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("revision", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("turn", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("saved_at", sa.DateTime(), nullable=False),
        sa.Column("sheets", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_saves_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_saves"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_saves_campaign_id", "saves", ["campaign_id"], unique=False)
    op.create_table(
        "seats",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("nation", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("civilization", sa.Text(), nullable=False),
        sa.Column("biome", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("team", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("ready", sa.Boolean(), nullable=False),
        sa.Column("fallen", sa.Boolean(), nullable=False),
        sa.Column("seen", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("seen_before", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("visit", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("visited_in", sa.BigInteger(), nullable=True),
        sa.Column("called", sa.Boolean(), nullable=False),
        sa.Column("present", sa.Boolean(), nullable=False),
        sa.Column("missed", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("stood_in", sa.Boolean(), nullable=False),
        sa.Column("rival_played", sa.Boolean(), nullable=False),
        sa.Column("away_until", sa.DateTime(), nullable=True),
        sa.Column("away_from", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("excused", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_seats_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", "nation", name="pk_seats"),
    )
    op.create_index("ix_seats_away_until", "seats", ["away_until"], unique=False)
    op.create_index("ix_seats_user_id", "seats", ["user_id"], unique=False)
    op.create_table(
        "tenures",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("nation", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("player", sa.Text(), nullable=False),
        sa.Column("since", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("fell", sa.Boolean(), nullable=False),
        sa.Column("hot_seat", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_tenures_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", "user_id", "nation", name="pk_tenures"),
    )
    op.create_index("ix_tenures_user_id", "tenures", ["user_id"], unique=False)
    op.create_table(
        "turns",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("revision", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("follows", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("link", sa.Text(), nullable=False),
        sa.Column("world", sa.LargeBinary(), nullable=False),
        sa.Column("record", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_turns_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", "revision", name="pk_turns"),
    )
    op.create_index(
        "jumps",
        "turns",
        ["campaign_id", "revision", "follows"],
        unique=False,
        sqlite_where=sa.text("follows != revision - 1"),
        postgresql_where=sa.text("follows != revision - 1"),
    )
    op.create_table(
        "uploads",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=True),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("slot", sa.Text(), nullable=False),
        sa.Column("filename", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_uploads_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_uploads"),
    )
    op.create_index("ix_uploads_campaign_id", "uploads", ["campaign_id"], unique=False)
    op.create_index("ix_uploads_user_id", "uploads", ["user_id"], unique=False)
    op.create_table(
        "vacancies",
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("nation", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("former_id", sa.BigInteger(), nullable=True),
        sa.Column("since", sa.DateTime(), nullable=False),
        sa.Column("reserved_until", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_vacancies_campaign_id"),
        sa.PrimaryKeyConstraint("campaign_id", "nation", name="pk_vacancies"),
    )
    op.create_index("ix_vacancies_former_id", "vacancies", ["former_id"], unique=False)
    op.create_table(
        "votes",
        sa.Column("id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("campaign_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("revision", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("motion", sa.Text(), nullable=False),
        sa.Column("question", sa.Text(), nullable=False),
        sa.Column("detail", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("proposer_id", sa.BigInteger(), nullable=False),
        sa.Column("closes_at", sa.DateTime(), nullable=False),
        sa.Column("result", sa.Text(), nullable=True),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name="fk_votes_campaign_id"),
        sa.PrimaryKeyConstraint("id", name="pk_votes"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_votes_campaign_id", "votes", ["campaign_id"], unique=False)
    op.create_index("ix_votes_proposer_id", "votes", ["proposer_id"], unique=False)
    op.create_index("ix_votes_result", "votes", ["result"], unique=False)
    op.create_table(
        "ballots",
        sa.Column("vote_id", sa.Integer().with_variant(sa.BigInteger(), "postgresql"), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=False),
        sa.Column("yes", sa.Boolean(), nullable=True),
        sa.ForeignKeyConstraint(["vote_id"], ["votes.id"], name="fk_ballots_vote_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("vote_id", "user_id", name="pk_ballots"),
    )
    op.create_index("ix_ballots_user_id", "ballots", ["user_id"], unique=False)
