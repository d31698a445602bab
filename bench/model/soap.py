"""The SOAP optimiser (Vyas et al., 2024): Adam, in the eigenbasis of each matrix's gradients."""
import torch

MOMENTUM, MEMORY = 0.9, 0.99
STEPS_PER_BASIS = 40
WARM_UP_LINES = 1500
# The share of a run, at its end, over which the rate falls to nothing.
COOLING = 0.6


def share_of_rate(seen, total):
    return min(1, seen / WARM_UP_LINES, (1 - seen / total) / COOLING)


def eigenvectors(moments):
    """Those of the largest values come first."""
    ridge = 1e-12 * torch.eye(moments.shape[-1])
    return torch.linalg.eigh(moments.double() + ridge).eigenvectors.flip(-1).float()


class Soap:
    """For one stack of matrices."""

    def __init__(self, weight):
        self.weight, self.count = weight, 0
        self.mean, self.square = torch.zeros_like(weight), torch.zeros_like(weight)
        self.rows = self.columns = 0
        self.left = self.right = None

    @torch.no_grad()
    def step(self, rate):
        gradient = self.weight.grad
        self.rows = MEMORY * self.rows + gradient @ gradient.mT
        self.columns = MEMORY * self.columns + gradient.mT @ gradient
        self.mean.lerp_(gradient, 1 - MOMENTUM)
        if self.count < 5 or self.count % STEPS_PER_BASIS == 0:
            self.left, self.right = eigenvectors(self.rows), eigenvectors(self.columns)
        self.count += 1
        self.square.lerp_((self.left.mT @ gradient @ self.right).square(), 1 - MEMORY)
        spread = (self.square / (1 - MEMORY ** self.count)).sqrt() + 1e-10
        self.weight -= rate * (self.left @ ((self.left.mT @ self.mean @ self.right) / spread) @ self.right.mT)
