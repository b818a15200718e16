//! A room and its clients, on a made-up network and clock.

use std::collections::VecDeque;

use anyhow::Result;

use super::*;

/// Messages on their way, each with the tick of its arrival. As with TCP, none overtakes.
pub struct Pipe<Message>(pub VecDeque<(u32, Message)>);

impl<Message> Pipe<Message> {
    pub fn arrived(&mut self, now: u32) -> Option<Message> {
        self.0
            .pop_front_if(|(at, _)| *at <= now)
            .map(|(_, message)| message)
    }
}

pub struct Client {
    pub connection_id: u64,
    pub inbox: mpsc::Receiver<Result<Vec<u8>, Disconnect>>,
    pub down: Pipe<FromRoom>,
    pub up: Pipe<ToRoom>,
    pub roster: Option<Roster>,
    pub game: Option<OnlineGame>,
    pub refusal: Option<String>,
    pub holds: Command,
    pub is_frozen: bool,
    /// Its own command in each tick, as predicted and as the server played it.
    pub predicted: BTreeMap<u32, Command>,
    pub confirmed: Vec<Command>,
}

pub struct World {
    pub room: Room,
    pub clients: Vec<Client>,
    pub began: Instant,
    pub tick: u32,
    /// The least and the most ticks that a message takes.
    pub delay: [u32; 2],
    pub random: Random,
}

impl World {
    pub fn new(mode: &'static ModeInfo) -> Self {
        let began = Instant::now();
        Self {
            room: Room::new(RoomCode::from_seed(1), mode, None, false, began),
            clients: Vec::new(),
            began,
            tick: 0,
            delay: [0, 0],
            random: Random::new(1),
        }
    }

    pub fn playing(mode: &'static ModeInfo, players: usize) -> Self {
        let mut world = Self::new(mode);
        for index in 0..players {
            world.join(&format!("P{index}"), None).unwrap();
            world.send(index, ToRoom::Ready(true));
        }
        world.send(0, ToRoom::Start);
        world.run(2);
        world
    }

    pub fn now(&self) -> Instant {
        self.began + TICK * self.tick
    }

    pub fn join(&mut self, name: &str, token: Option<u64>) -> Result<usize> {
        let (outbox, inbox) = mpsc::channel(MESSAGES_WAITING);
        let join = Join {
            name: name.to_owned(),
            mode: String::new(),
            is_public: false,
            token,
        };
        self.clients.push(Client {
            connection_id: self.room.join(&join, outbox, self.now())?,
            inbox,
            down: Pipe(VecDeque::new()),
            up: Pipe(VecDeque::new()),
            roster: None,
            game: None,
            refusal: None,
            holds: Command::default(),
            is_frozen: false,
            predicted: BTreeMap::new(),
            confirmed: Vec::new(),
        });
        Ok(self.clients.len() - 1)
    }

    pub fn send(&mut self, client: usize, message: ToRoom) {
        self.room
            .handle(self.clients[client].connection_id, message, self.now());
    }

    pub fn cut(&mut self, client: usize) {
        self.clients[client].is_frozen = true;
        self.room
            .disconnect(self.clients[client].connection_id, self.now());
    }

    pub fn roster(&self, client: usize) -> &Roster {
        self.clients[client].roster.as_ref().unwrap()
    }

    pub fn game(&self, client: usize) -> &OnlineGame {
        self.clients[client].game.as_ref().unwrap()
    }

    pub fn run(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.tick += 1;
            let (now, tick, [least, most]) = (self.now(), self.tick, self.delay);
            self.room.update(now, 2);
            for client in self.clients.iter_mut().filter(|client| !client.is_frozen) {
                client.play(tick, || tick + least + self.random.below(most - least + 1));
                while let Some(message) = client.up.arrived(tick) {
                    self.room.handle(client.connection_id, message, now);
                }
            }
        }
    }
}

impl Client {
    pub fn play(&mut self, tick: u32, mut arrival: impl FnMut() -> u32) {
        // Its clock has nothing to do with the server's.
        let clock = f64::from(tick) * 1.002 + 5000.3;
        while let Ok(message) = self.inbox.try_recv() {
            match message {
                Ok(bytes) => self
                    .down
                    .0
                    .push_back((arrival(), net::decode(&bytes).unwrap())),
                Err(why) => self.refusal = Some(why.to_string()),
            }
        }
        while let Some(message) = self.down.arrived(tick) {
            match (message, &mut self.game) {
                (FromRoom::Roster(roster), _) => self.roster = Some(roster),
                (FromRoom::Begin(setup), _) => {
                    self.game = Some(
                        OnlineGame::begin(&setup, self.roster.as_ref().unwrap().own_seat).unwrap(),
                    );
                }
                (FromRoom::Snapshot { state, held }, game) => game
                    .as_mut()
                    .unwrap()
                    .receive_snapshot(&state, held)
                    .unwrap(),
                (FromRoom::Ticks(ticks), Some(game)) => {
                    for change in &ticks.changes {
                        let held = self.confirmed.last().copied().unwrap_or_default();
                        self.confirmed.push(change[game.seat].unwrap_or(held));
                    }
                    game.receive_ticks(&ticks, clock);
                }
                (FromRoom::Ticks(_), None) => panic!("ticks came before the beginning"),
            }
        }
        let Some(game) = &mut self.game else { return };
        for _ in 0..game.ticks_due(clock) {
            self.predicted
                .insert(game.mode().status().ticks, self.holds);
            game.step(self.holds);
        }
        while let Some(message) = game.take_message(clock) {
            self.up.0.push_back((arrival(), message));
        }
    }
}
