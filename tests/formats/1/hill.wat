;; King of the Hill, in the text format. Hegemon takes this file as it is.
;;
;; Memory:    0  the saved state: the hill's tile, the turn in which it moves, its last holder
;;           16  also saved: each nation's crowns, a word for each number up to 64
;;          288  the game's record
;;          512  each nation's soldiers on the hill, a word for each number up to 255
;;         2048  texts
;;         4096  the nations' records
;;         8192  tiles' or armies' records
(module
  (import "hegemon_v1" "game" (func $game (param i32)))
  (import "hegemon_v1" "nations" (func $nations (param i32 i32) (result i32)))
  (import "hegemon_v1" "armies" (func $armies (param i32 i32) (result i32)))
  (import "hegemon_v1" "tiles" (func $tiles (param i32 i32 i32 i32) (result i32)))
  (import "hegemon_v1" "distance" (func $distance (param i32 i32) (result i32)))
  (import "hegemon_v1" "roll" (func $roll (param i32 i32) (result i32)))
  (import "hegemon_v1" "load" (func $load (param i32 i32) (result i32)))
  (import "hegemon_v1" "save" (func $save (param i32 i32)))
  (import "hegemon_v1" "add_stock" (func $add_stock (param i32 i32 i32)))
  (import "hegemon_v1" "add_score" (func $add_score (param i32 i32)))
  (import "hegemon_v1" "raise_band" (func $raise_band (param i32 i32 i32)))
  (import "hegemon_v1" "tell" (func $tell (param i32 i32 i32 i32 i32 i32 i32)))
  (import "hegemon_v1" "mark" (func $mark (param i32 i32 i32 i32 i32 i32)))
  (import "hegemon_v1" "clear_marks" (func $clear_marks))
  (import "hegemon_v1" "win" (func $win (param i32 i32 i32)))

  (memory (export "memory") 3)
  (data (i32.const 2048) "gold\00")
  (data (i32.const 2064) "Hill until turn {number}\00")
  (data (i32.const 2112) "the Hill is now at {place}, until turn {number}. {number} crowns win the game.\00")
  (data (i32.const 2208) "{nation} take the Hill, and have {number} of the {number} crowns that win.\00")
  (data (i32.const 2304) "you hold the Hill for 6 points and 10 gold, and have {number} of {number} crowns.\00")
  (data (i32.const 2400) "{nation} are only {number} crowns from victory. Who will take {place} from them?\00")
  (data (i32.const 2496) "{number} crowns from the Hill\00")
  (data (i32.const 2560)
    "King of the Hill\n"
    "A crown on the map marks the Hill. Whoever has most soldiers on it as a turn ends, and at least 100, gains a "
    "crown, 6 points and 10 gold. In a tie nobody does. At peace you can outnumber the holder without a fight.\n"
    "The first to have crowns for two fifths of the game's turns wins outright: 24 in a game of 60, and at least 5.\n"
    "The Hill moves after each fifth of the game, to land between the nation with the lowest score and one of its "
    "neighbours. Wardens guard each new Hill, and are stronger each time.\00")

  (func (export "about") (result i32) (i32.const 2560))

  (func $turn (result i32) (i32.load (i32.const 288)))
  (func $hill (result i32) (i32.load (i32.const 0)))

  ;; So many fifths of the game, and at least 5 turns.
  (func $fifths (param $count i32) (result i32) (local $turns i32)
    (local.set $turns (i32.div_u (i32.mul (i32.load (i32.const 292)) (local.get $count)) (i32.const 5)))
    (select (local.get $turns) (i32.const 5) (i32.gt_u (local.get $turns) (i32.const 5))))

  (func $after (param $records i32) (param $count i32) (result i32)
    (i32.add (local.get $records) (i32.mul (local.get $count) (i32.const 32))))

  ;; The nation with most soldiers on the hill, or 0.
  (func $holder (result i32)
    (local $army i32) (local $end i32) (local $slot i32) (local $sum i32) (local $best i32) (local $holder i32)
    (local.set $end (call $after (i32.const 8192) (call $armies (i32.const 8192) (i32.const 5000))))
    (local.set $army (i32.const 8192))
    (local.set $best (i32.const 99))
    (block $done (loop $next
      (br_if $done (i32.eq (local.get $army) (local.get $end)))
      (if (i32.and (i32.eq (i32.load (local.get $army)) (call $hill)) (i32.eqz (i32.load offset=12 (local.get $army))))
        (then
          (local.set $slot (i32.shl (i32.load offset=4 (local.get $army)) (i32.const 2)))
          (local.set $sum (i32.add (i32.load offset=512 (local.get $slot)) (i32.load offset=8 (local.get $army))))
          (i32.store offset=512 (local.get $slot) (local.get $sum))
          (if (i32.eq (local.get $sum) (local.get $best)) (then (local.set $holder (i32.const 0))))
          (if (i32.gt_s (local.get $sum) (local.get $best))
            (then (local.set $best (local.get $sum)) (local.set $holder (i32.load offset=4 (local.get $army)))))))
      (local.set $army (i32.add (local.get $army) (i32.const 32)))
      (br $next)))
    (select (i32.const 0) (local.get $holder) (i32.eq (local.get $holder) (i32.const 255))))

  (func $crown (param $nation i32) (local $slot i32) (local $crowns i32) (local $goal i32)
    (local.set $slot (i32.shl (local.get $nation) (i32.const 2)))
    (local.set $crowns (i32.add (i32.load offset=16 (local.get $slot)) (i32.const 1)))
    (local.set $goal (call $fifths (i32.const 2)))
    (i32.store offset=16 (local.get $slot) (local.get $crowns))
    (call $add_score (local.get $nation) (i32.const 6))
    (call $add_stock (local.get $nation) (i32.const 2048) (i32.const 10))
    (if (i32.ge_s (local.get $crowns) (local.get $goal))
      (then (call $win (local.get $nation) (i32.const 2496) (local.get $crowns)) (return)))
    (if (i32.eq (local.get $nation) (i32.load (i32.const 8)))
      (then (call $tell (local.get $nation) (call $hill) (i32.const 1) (i32.const 2304)
        (local.get $crowns) (local.get $goal) (i32.const 0)))
      (else (call $tell (i32.const 0) (call $hill) (i32.const 0) (i32.const 2208)
        (local.get $nation) (local.get $crowns) (local.get $goal))))
    (if (i32.eq (i32.sub (local.get $goal) (local.get $crowns)) (i32.const 4))
      (then (call $tell (i32.const 0) (call $hill) (i32.const 0) (i32.const 2400)
        (local.get $nation) (i32.const 4) (call $hill)))))

  ;; The capital that ranks lowest: by score or, given a tile, by distance from that, blurred by the dice. Else the tile.
  (func $capital (param $count i32) (param $from i32) (result i32)
    (local $nation i32) (local $tile i32) (local $rank i32) (local $best i32) (local $found i32)
    (local.set $best (i32.const 0x7fffffff))
    (local.set $found (local.get $from))
    (loop $next
      (local.set $count (i32.sub (local.get $count) (i32.const 1)))
      (local.set $nation (call $after (i32.const 4096) (local.get $count)))
      (local.set $tile (i32.load offset=4 (local.get $nation)))
      (if (i32.and (i32.ge_s (local.get $tile) (i32.const 0)) (i32.ne (local.get $tile) (local.get $from)))
        (then
          (local.set $rank (i32.add (call $roll (i32.const 1000) (i32.xor (local.get $tile) (local.get $from)))
            (if (result i32) (i32.lt_s (local.get $from) (i32.const 0))
              (then (i32.mul (i32.load offset=8 (local.get $nation)) (i32.const 100)))
              (else (i32.mul (call $distance (local.get $from) (local.get $tile)) (i32.const 150))))))
          (if (i32.lt_s (local.get $rank) (local.get $best))
            (then (local.set $best (local.get $rank)) (local.set $found (local.get $tile))))))
      (br_if $next (local.get $count)))
    (local.get $found))

  (func $midway (param $a i32) (param $b i32) (result i32) (local $width i32)
    (local.set $width (i32.load (i32.const 296)))
    (i32.add
      (i32.mul (local.get $width) (i32.shr_u
        (i32.add (i32.div_u (local.get $a) (local.get $width)) (i32.div_u (local.get $b) (local.get $width)))
        (i32.const 1)))
      (i32.shr_u
        (i32.add (i32.rem_u (local.get $a) (local.get $width)) (i32.rem_u (local.get $b) (local.get $width)))
        (i32.const 1))))

  ;; The best dry tile near another: unclaimed above all, then close, and hills if it can be. Else the fallback.
  (func $site (param $near i32) (param $found i32) (result i32)
    (local $count i32) (local $tile i32) (local $rank i32) (local $best i32)
    (local.set $count (call $tiles (local.get $near) (i32.const 6) (i32.const 8192) (i32.const 200)))
    (local.set $best (i32.const 0x7fffffff))
    (loop $next
      (local.set $count (i32.sub (local.get $count) (i32.const 1)))
      (local.set $tile (call $after (i32.const 8192) (local.get $count)))
      (local.set $rank (i32.add (i32.load offset=28 (local.get $tile)) (i32.add
        (select (i32.const 10) (i32.const 0) (i32.load offset=4 (local.get $tile)))
        (select (i32.const 0) (i32.const 2) (i32.eq (i32.load offset=8 (local.get $tile)) (i32.const 6))))))
      (if (i32.and
            (i32.and (i32.ne (i32.load offset=8 (local.get $tile)) (i32.const 0)) (i32.eqz (i32.load offset=24 (local.get $tile))))
            (i32.and (i32.lt_s (local.get $rank) (local.get $best)) (i32.ne (i32.load (local.get $tile)) (call $hill))))
        (then (local.set $best (local.get $rank)) (local.set $found (i32.load (local.get $tile)))))
      (br_if $next (local.get $count)))
    (local.get $found))

  (func $move (local $count i32) (local $weakest i32) (local $until i32)
    (local.set $count (call $nations (i32.const 4096) (i32.const 64)))
    (local.set $weakest (call $capital (local.get $count) (i32.const -1)))
    (if (i32.lt_s (local.get $weakest) (i32.const 0)) (then (return)))
    (i32.store (i32.const 0) (call $site
      (call $midway (local.get $weakest) (call $capital (local.get $count) (local.get $weakest)))
      (local.get $weakest)))
    (local.set $until (i32.add (call $turn) (call $fifths (i32.const 1))))
    (if (i32.gt_s (local.get $until) (i32.load (i32.const 292))) (then (local.set $until (i32.load (i32.const 292)))))
    (i32.store (i32.const 4) (local.get $until))
    (i32.store (i32.const 8) (i32.const 0))
    (call $raise_band (call $hill)
      (i32.add (i32.const 30) (i32.div_u (i32.mul (call $turn) (i32.const 60)) (i32.load (i32.const 292))))
      (i32.const 0))
    (call $clear_marks)
    (call $mark (i32.const 0) (call $hill) (i32.const 1) (i32.const 1) (i32.const 2064) (local.get $until))
    (call $tell (i32.const 0) (call $hill) (i32.const 0) (i32.const 2112)
      (call $hill) (local.get $until) (call $fifths (i32.const 2))))

  (func (export "turn_ends") (local $holder i32)
    (call $game (i32.const 288))
    (if (call $load (i32.const 0) (i32.const 276))
      (then
        (if (local.tee $holder (call $holder)) (then (call $crown (local.get $holder))))
        (i32.store (i32.const 8) (local.get $holder))))
    (if (i32.and (i32.ge_s (call $turn) (i32.load (i32.const 4))) (i32.lt_s (call $turn) (i32.load (i32.const 292))))
      (then (call $move)))
    (call $save (i32.const 0) (i32.const 276))))
