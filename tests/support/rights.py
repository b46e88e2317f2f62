"""Everything that can be typed or pressed, and what right somebody other than its owner or the host has to it.

Each line is one attempt on Vera, who plays nation 2, or on Hugo, who plays nation 1 and hosts:

    /city build city={city} item=warrior     a command, and each of its autocompletes
    take-seat:{id}:2                         a button, by its custom id
    take-over:{id} -> 4                      a menu, and the value chosen
    letter:{id}:2:1 <- letter=Hello          a form, and what is entered
    > queue-add,{tile},warrior               a step of Vera's council

A player also takes each step in a council of their own, with the same arguments, under `IN_OWN_COUNCIL`.
Whoever has no right to an attempt must be refused. A change is named as `trespass.changes` names it.
"""

from typing import NamedTuple

STRANGER, WATCHER, PLAYER, FOREIGNER, EXCLUDED = ROLES = ("stranger", "watcher", "player", "foreigner", "excluded")
"""The foreigner manages another server. The excluded is a member of this one who cannot see the channel."""
LOBBY, RUNNING, ENDED, SOLO = STAGES = ("lobby", "running", "ended", "solo")

SEATLESS, LOCALS, OUTSIDERS = (STRANGER, WATCHER), (STRANGER, WATCHER, PLAYER), (FOREIGNER, EXCLUDED)
UNFINISHED, BEGUN, SHARED = (LOBBY, RUNNING), (RUNNING, ENDED), (LOBBY, RUNNING, ENDED)


class Right(NamedTuple):
    """These people may get an answer at these stages, and make no changes but these."""

    who: tuple[str, ...] | str
    where: tuple[str, ...] | str
    changes: str = ""


NOBODY = ()
ANYBODY = (Right(ROLES, STAGES),)
SETTINGS = (Right(ROLES, STAGES, "own preferences"),)
NEW_SOLO_GAME = (Right(ROLES, STAGES, "own game"), Right(PLAYER, STAGES, "own seats"))
NEW_CAMPAIGN = (Right(LOCALS, (ENDED, SOLO), "own game"), Right(OUTSIDERS, STAGES, "own game, heartbeats added"))
ONLOOKERS = (Right(LOCALS, SHARED),)
OWN_GAME = (Right(PLAYER, STAGES, "own seats, own orders, own dealings"),)
OWN_COUNCIL = (Right(PLAYER, BEGUN, "own seats"), Right(WATCHER, BEGUN))
GALLERY = (Right(PLAYER, STAGES, "own seats"), Right(SEATLESS, BEGUN))
FOLLOWING = (*ONLOOKERS, Right(SEATLESS, UNFINISHED, "own followers"))
JOINING = (Right(LOCALS, LOBBY, "own seats, own followers"), Right(SEATLESS, RUNNING, "own followers, own petitions"))
LEAVING = (
    Right(WATCHER, UNFINISHED, "own followers"),
    Right(PLAYER, LOBBY, "own seats"),
    Right(PLAYER, RUNNING, "own seats, own insiders, own vacancies, notices added"),
)
WRITING = (Right(PLAYER, STAGES, "own letters, own orders, seats.called"),)
"""The receiver is called."""
FORGETTING = (
    Right(ROLES, STAGES, "own names, deletions added"),
    Right(WATCHER, STAGES, "own followers"),
    Right(PLAYER, STAGES, "own game, own seats, own ballots, own tenures, own results"),
    Right(PLAYER, STAGES, "own insiders, own vacancies, notices added"),
)
IN_OWN_COUNCIL = (Right(PLAYER, STAGES, "own seats, own orders, own dealings, own saves"),)
ONE_DOOR = (ANYBODY, SETTINGS, NEW_SOLO_GAME, OWN_GAME, WRITING)
"""What names no campaign, and so can only act on whatever is the user's own."""

TABLE = [
    (
        ANYBODY,
        """
        /help
        /rules topic=Granary
        /odds attacker='100 legion' defender='100 phalanx'
        /settings
        /profile user=Vera
        /leaderboard
        /campaign list
        /campaign history
        /host check
        /mods
        pieces:0
        piece-attach:0
        shelf-play:0
        help:
        starts:conqueror
        start-map:conqueror:0 -> three_cities
        start-city:conqueror:0:three_cities -> rome
        campaigns:0
        history:0
        leaderboard:0
        settings
        ask-zone
        forget-me
        forget-me-decided:False
        """,
    ),
    (
        SETTINGS,
        """
        set-warning -> 60
        set-quiet-from -> 22
        set-quiet-until -> 7
        set-zone <- zone=Tokyo
        set-reports:True
        set-colours:distinct
        set-text-only:True
        set-sound:True
        try-directs
        """,
    ),
    ((Right(ROLES, STAGES, "own shelves"),), "shelf-base -> realms"),
    (FORGETTING, "forget-me-decided:True"),
    (
        NEW_SOLO_GAME,
        """
        /solo new=True nations=2 turns=30
        /import file=game.hegemon
        shelf-begin <- nations=2 turns=30
        solo
        guided
        full-game
        start-here:conqueror:0:three_cities:rome
        """,
    ),
    (
        NEW_CAMPAIGN,
        """
        /campaign new
        /host import file=game.hegemon
        create:0::0:normal <- game='evening epochs' nations=2
        create-again:{attempt}:0::0:normal
        """,
    ),
    ((Right(PLAYER, ENDED, "own game"),), "rematch:{id}"),
    (
        ONLOOKERS,
        """
        /campaign status
        /campaign log
        log:{id}:0
        lobby-coast:{id}
        /host mods
        pieces:{id}
        piece:{id}:map
        rules:{id}:0:rules
        """,
    ),
    (
        (Right(LOCALS, BEGUN),),
        """
        /campaign history turn=1
        gallery:{id}:map:0
        gallery:{id}:scores:0
        gallery:{id}:news:0
        headlines:{id}:0
        ways-in:{id}:0
        """,
    ),
    (
        (Right(LOCALS, ENDED),),
        """
        /host export
        download:{id}
        chronicle:{id}
        chronicle-leaf:{id}:1
        chronicle-contents:{id} -> 99
        chronicle-map:{id}:{tile}:1:n
        """,
    ),
    ((Right(LOCALS, SHARED, "own role"),), "ping-me:{id}"),
    (
        FOLLOWING,
        """
        /campaign watch
        watch:{id}
        substitute:{id}
        stand-down:{id}:watcher
        stand-down:{id}:substitute
        """,
    ),
    (
        JOINING,
        """
        /campaign join name=Latins
        lobby-join:{id}
        lobby-another:{id}
        lobby-civilization:{id} -> romans
        lobby-biome:{id} -> {biome}
        lobby-team:{id} -> 1
        lobby-name:{id}
        lobby-named:{id} <- name=Latins
        take-over:{id} -> 4
        found-nation:{id}
        """,
    ),
    (
        LEAVING,
        """
        /campaign leave
        lobby-leave:{id}
        leave-seat:{id}
        """,
    ),
    (
        (Right(PLAYER, RUNNING, "own seats, own followers"), Right(PLAYER, (LOBBY, ENDED))),
        """
        /campaign away days=3
        /campaign delegate player=Ada
        back-early:{id}
        """,
    ),
    (
        (Right(PLAYER, RUNNING, "own votes, own ballots, ballots added, notices added"),),
        "/campaign vote to=pause time=3h",
    ),
    ((Right(PLAYER, RUNNING, "own ballots"),), "ballot:{vote}:True"),
    (
        OWN_COUNCIL,
        """
        council:{id}
        council-beside:{id}
        """,
    ),
    (
        GALLERY,
        """
        /play
        /map place={city}
        /report
        /scores
        """,
    ),
    (
        WRITING,
        """
        /diplomacy letter nation={nation} text=Hello
        /diplomacy offer nation={nation} treaty=alliance
        /diplomacy demand nation={nation} good=gold amount=70000
        """,
    ),
    (
        OWN_GAME,
        """
        /play switch=True
        /look place={city}
        /decide
        /diplomacy show nation={nation}
        /diplomacy deal nation={nation}
        /diplomacy answer nation={nation}
        /diplomacy decline nation={nation}
        /diplomacy block nation={nation}
        /diplomacy unblock nation={nation}
        /diplomacy war nation={nation}
        /diplomacy leave nation={nation}
        /diplomacy call ally={nation} enemy=Chinese
        /diplomacy sue nation={nation}
        /diplomacy subjects
        /diplomacy decree vassal={nation} duty=goods good=gold amount=5
        /diplomacy release nation={nation}
        /diplomacy rebel
        /diplomacy spy city={city}
        /orders list
        /orders write file=orders.txt
        /orders cancel order=1
        /orders ready
        /city list
        /city show city={city}
        /city build city={city} item=warrior
        /city recruit city={city} troop=warrior
        /city remove city={city} item=warrior
        /city clear city={city}
        /city buy city={city}
        /city focus city={city} focus=growth
        /city jobs city={city} job=scholars amount=10
        /city rename city={city} name=Mine
        /city quell city={city} by=force
        /city raze city={city}
        /city armoury city={city}
        /city rally city={city}
        /nation show
        /nation rates tax=50 science=50
        /nation government government=monarchy
        /nation policy policy=building setting=off
        /nation doctrine
        /nation rally
        /nation captives
        /nation release nation={nation}
        /nation ransom nation={nation}
        /nation launch
        /nation start-over
        /research show
        /research goal technology=pottery
        /army list
        /army show army=2
        /army march army=1 to={city}
        /army pursue army=1 at={city}
        /army strike army=1 at={city}
        /army fortify army=2
        /army halt army=2
        /army explore army=2
        /army split army=2
        /army merge army=1 into=2
        /army disband army=2
        /army besiege army=1 city={city}
        /army assault army=1 city={city}
        /army pillage army=1 at={city}
        /army patrol army=1 to={city}
        /army sentry army=2
        /army board army=1 fleet=2
        /army land army=2
        /army sortie army=1 at={city}
        /army refill army=2
        /army upgrade army=2
        /army plan army=2
        /army appoint army=2
        /army entrench army=2
        /odds army=1 target={city}
        /settler show settler=2
        /settler found settler=2
        /settler improve settler=2 work=road
        /settler automate settler=2
        /settler join settler=2 city={city}
        /settler gather settler=2 people=100
        /court list
        /court show city={city}
        /court bribe city={city}
        /court propaganda city={city}
        /court family city={city} house=Thorn
        /court aid city={city}
        /court march city={city}
        """,
    ),
    (
        NOBODY,
        """
        /host start
        /host resolve
        /host end
        /host pause
        /host resume
        /host extend by=3h
        /host schedule to='every 2h'
        /host handover to=Ada
        /host rename what=nation:2 to=Fools
        /host replace seat=Vera
        /host rollback
        /host role
        /host move campaign=#{id}
        lobby-set-up:{id}
        lobby-choose:{id}:fog -> open
        lobby-switch:{id}:hot_seat:True
        lobby-edit:{id}:{attempt}
        lobby-edited:{id} <- name=Mine nations=5 turns=30 start= schedule='every 2h'
        lobby-start:{id}
        /host mods file=mine.toml
        piece-attach:{id}
        piece-attached:{id} <- file=
        piece-use:{id}:0123456789abcdef
        piece-remove:{id}:map:0123456789abcdef
        resolve-turn:{id}:{revision}
        end-campaign:{id}:{revision}
        roll-back:{id}:{revision}:1
        ask-to-export:{id}:{revision}
        replace:{id}:{seat}:{vera}:0
        admit:{id}:{applicant}:True
        admit:{id}:{applicant}:False
        make-role:{id}
        adopt-role:{id}:1
        drop-role:{id}

        take-seat:{id}:{seat}
        take-over:{id} -> {seat}
        invitation:{id}:{invited}:True
        invitation:{id}:{invited}:False
        revoke-guest:{id}:{guest}
        letter:{id}:{seat}:3 <- letter=Forged
        sheet:{id}:{revision}:{seat} <- sheet='research pottery'
        c:{id}:{revision}:{seat}:0:home: -> orders
        c:{id}:{revision}:{seat}:0:home:export
        c:{id}:0:{seat}:0:home:orders

        > home
        > digest
        > seats
        > games
        > giving-up
        > give-up
        > saves
        > save,{save}
        > load,{save}
        > delete-save,{save}
        > quick-save
        > name-save
        > save-as <- name=Mine
        > export
        > held,{held}
        > do,rename,{tile},Mine
        > undo,{order}
        > take-back,1,{order}
        > orders
        > clearing
        > clear,{order}
        > write
        > ready,True,True
        > accept,{order}
        > accept-all,{order}
        > advised-deal,2
        > matters
        > lessons
        > rules
        > map,{tile},1
        > look,{tile}
        > ask-where
        > find <- place={city}
        > sharing,{tile},1
        > share,{tile},1
        > report
        > battle,1,0
        > account,1,0
        > replay,1
        > replay-battle,1,0
        > scores
        > standings
        > trend,power
        > nation
        > nation-why,gold
        > rates
        > rates-set,50,50,0
        > government
        > policies
        > wonders
        > spaceship
        > research
        > era,ancient
        > breakthroughs
        > cities
        > city,{tile}
        > city-why,{tile},food
        > raze,{tile}
        > city-name,{tile}
        > city-named,{tile} <- name=Mine
        > city-buy,{tile}
        > loyalty,{tile}
        > recruit,{tile},warrior,1
        > jobs,{tile}
        > job-ask,{tile},scholars
        > job-set,{tile},scholars <- amount=10
        > job-clear,{tile}
        > queue,{tile}
        > queue-add,{tile},warrior
        > queue-first,{tile},0,warrior
        > queue-drop,{tile},0,warrior
        > queue-clear,{tile}
        > armoury,{tile}
        > kit,{tile}
        > preset,{tile},raiders
        > fit,{tile},weapon,axe
        > troops,{tile}
        > rally,{tile}
        > rally-aim,{tile},{tile},1
        > rally-set,{tile},{tile}
        > military
        > captives
        > armies
        > army,2
        > works,2
        > rating,2
        > command,disband,2
        > countermand,{order}
        > plan,2
        > plan-first,2,bow
        > plan-leave,2,20
        > plan-hand,2,True
        > commander,2
        > split,2
        > detach,2,3,warrior,10
        > halve,2,3
        > split_ask,2,3,0
        > split_as,2,3 <- warrior=10
        > disband,2
        > name_ask,2
        > found_as,2,{tile} <- name=Mine
        > gather_ask,2
        > gather,2 <- people=100
        > odds,1,{tile}
        > aim,1,{tile},1
        > duel-command,True
        > duel-aim,0
        > duel-leaving
        > duel-strike,0,0,0
        > duel-run,0
        > duel-run-out,0
        > duel-finish,0
        > duel-resume
        > lull-aim,0,bow
        > lull-leaving,0,False
        > lull-leave,0
        > courting
        > suit,{tile}
        > suit-why,{tile}
        > court,{tile},0
        > sending,{tile}
        > send,{tile},march,1,{tile}
        > diplomacy
        > dealings,2
        > dossier,2
        > deal,2
        > treaty,2,alliance
        > no-treaty,2
        > clause,2,take,city,{tile}
        > no-clause,2,take,good,gold
        > how-much,2,take,good,gold
        > so-much,2,take,good,gold <- amount=70000
        > no-deal,2
        > counter,2
        > reopen,2
        > covet,{tile}
        > send-deal,2,0
        > agree,2,{offer}
        > decline,2,{offer}
        > withdraw,2
        > block,2,True
        > letters,2,0
        > letters,1,0
        > pen,2
        > resolve,declare_war,2
        > resolved,declare_war,2
        > subjects
        > subject,2
        > levy,2,gold
        > levied,2,gold <- amount=5
        > overlord
        > spies
        > spy,{tile}
        """,
    ),
]

PUBLIC_SUGGESTIONS = {"host replace": ONLOOKERS, "campaign join": ONLOOKERS, "odds": ANYBODY, "campaign new": ANYBODY}
"""Commands whose autocomplete tells more people than may use them what is public in any case."""
