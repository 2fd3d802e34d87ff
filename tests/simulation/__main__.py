"""Plays seed after seed, with faults, until so many games have ended."""

from tqdm import tqdm

from tests.simulation.seeds import parser_for, run_seeds
from tests.simulation.simulation import Simulation
from tests.simulation.tournament import TournamentSimulation


def main():
    parser = parser_for("tests.simulation", __doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--tournaments", action="store_true", help="count each of them as a game")
    arguments = parser.parse_args()
    kind = TournamentSimulation if arguments.tournaments else Simulation
    with tqdm(total=arguments.games, unit="game", mininterval=1) as progress:

        def enough(tally):
            progress.update(min(tally["games"], arguments.games) - progress.n)
            return tally["games"] >= arguments.games

        run_seeds(arguments, lambda seed, folder: kind(seed, folder).run().tally, enough)


if __name__ == "__main__":
    main()
