//! Gathers the requests that arrive while one statement runs, and makes them the next statement.

use tokio::sync::{mpsc, oneshot};

use super::connection::{out_of_reach, unanswered};
use crate::store::WriteError;

/// The handle of a task that serves requests of type `Q` in batches, with answers of type `A`. Dropping it ends the
/// task.
pub(super) struct Batcher<Q, A>(mpsc::Sender<(Q, oneshot::Sender<Result<A, WriteError>>)>);

impl<Q: Send + 'static, A: Send + 'static> Batcher<Q, A> {
    /// The most requests that wait, and so the largest batch.
    const QUEUE: usize = 4096;

    /// Starts the task. `serve` gives an answer for each request of a batch, in order. If it fails, they all do.
    pub(super) fn start<F>(serve: impl Fn(Vec<Q>) -> F + Send + 'static) -> Self
    where
        F: Future<Output = Result<Vec<A>, WriteError>> + Send,
    {
        let (requests, mut queue) = mpsc::channel::<(Q, oneshot::Sender<_>)>(Self::QUEUE);
        tokio::spawn(async move {
            let mut batch = Vec::new();
            while queue.recv_many(&mut batch, Self::QUEUE).await > 0 {
                let (requests, askers): (Vec<_>, Vec<_>) = batch.drain(..).unzip();
                match serve(requests).await {
                    Ok(answers) => {
                        for (asker, answer) in askers.into_iter().zip(answers) {
                            _ = asker.send(Ok(answer));
                        }
                    }
                    Err(error) => {
                        for asker in askers {
                            _ = asker.send(Err(error.clone()));
                        }
                    }
                }
            }
        });
        Self(requests)
    }

    /// Joins the next batch.
    pub(super) async fn ask(&self, request: Q) -> Result<A, WriteError> {
        let (answer, answered) = oneshot::channel();
        self.0.send((request, answer)).await.map_err(|_| out_of_reach())?;
        answered.await.map_err(|_| unanswered())?
    }
}
